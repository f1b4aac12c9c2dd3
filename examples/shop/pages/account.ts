import type { FastifyInstance, FastifyReply } from 'fastify';
import { closeSession, logIn, openSession, sessionSeconds, signUp, type User } from '../accounts.js';
import { identitiesOf, setPhone } from '../identities.js';
import type { Shop } from '../shop.js';
import { money } from './figures.js';
import { type Html, html, t } from './html.js';
import { type Page, sendPage } from './layout.js';
import { type AddPage, formOf, sessionOf } from './visit.js';

const logInPage = (name = '', fault?: Html): Page => ({
  title: t('Welcome', '欢迎光临'),
  body: html`${fault && html`<p role="alert">${fault}</p>`}
    <form method="post">
      <label>${t('Name', '用户名')} <input name="name" value="${name}" required maxlength="40" autocomplete="username"></label>
      <label>${t('Password', '密码')} <input name="password" type="password" required minlength="8" autocomplete="current-password"></label>
      <button>${t('Log in', '登录')}</button>
      <button class="quiet" name="new" value="yes">${t('Sign up', '注册')}</button>
    </form>`,
});

function setCookie(reply: FastifyReply, { origin }: Shop, session: string, seconds: number): FastifyReply {
  const secure = origin().startsWith('https:') ? '; Secure' : '';
  return reply.header(
    'set-cookie',
    `shop_session=${session}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${secure}`,
  );
}

export const logInAs = (reply: FastifyReply, shop: Shop, user: User): FastifyReply =>
  setCookie(reply, shop, openSession(shop.store, user), sessionSeconds);

export function logInRoutes(app: FastifyInstance, shop: Shop): void {
  const { store } = shop;

  app.get('/login', (_, reply) => sendPage(reply, logInPage()));

  app.post<{ Querystring: { next?: string } }>('/login', async (request, reply) => {
    const form = formOf(request);
    const [name, password] = [form.get('name')?.trim() ?? '', form.get('password') ?? ''];
    const refuse = (fault: Html) => sendPage(reply.code(400), logInPage(name, fault));
    if (!/^\P{Cc}{1,40}$/u.test(name) || password.length < 8)
      return refuse(
        t('A name has 1 to 40 characters, and a password 8 or more.', '用户名须为 1 至 40 个字符，密码至少 8 位。'),
      );
    const user = await (form.has('new') ? signUp : logIn)(store, name, password);
    if (!user)
      return refuse(
        form.has('new')
          ? t('That name is taken.', '该用户名已被使用。')
          : t('The name or the password is wrong.', '用户名或密码不正确。'),
      );
    const { next = '' } = request.query;
    const ownPath = /^(\/[\w.-]+)+$/.test(next) ? next : '/';
    return logInAs(reply, shop, user).redirect(ownPath, 303);
  });

  app.post('/logout', (request, reply) => {
    closeSession(store, sessionOf(request));
    return setCookie(reply, shop, '', 0).redirect('/login', 303);
  });
}

/** Any other note is a refund's. */
const notesInChinese: Record<string, string> = {
  Payment: '付款',
  'Red packet sent': '发出红包',
  'Share of a red packet': '领取红包',
};

const phoneForm = (phone = ''): Html => html`<form method="post" action="/account/phone">
  <label>${t('Phone number, with its country code', '手机号（含国家代码）')}
    <input name="phone" type="tel" value="${phone}" placeholder="+86 138 0000 0000" required autocomplete="tel"></label>
  <button class="quiet">${t('Save', '保存')}</button>
</form>`;

export function accountPages(addPage: AddPage, { till, store }: Shop): void {
  addPage('POST', '/account/phone', async ({ user, form }) => {
    const typed = form.get('phone') ?? '';
    if (setPhone(store, user, typed)) return '/account';
    const fault = t('Write the number with + and its country code.', '请以 + 和国家代码开头填写手机号。');
    return { title: user.name, body: html`<p role="alert">${fault}</p>${phoneForm(typed)}` };
  });

  addPage('GET', '/account', async ({ user }) => {
    const lines = till
      .statementOf(user.id)
      .map(
        ({ note, amount, currency }) =>
          html`<div class="card"><span>${t(note, notesInChinese[note] ?? '退款')}</span> <b>${amount > 0 && '+'}${money(amount, currency)}</b></div>`,
      );
    return {
      title: user.name,
      body: html`<h2>${t('Your pretend card', '你的模拟银行卡')}</h2>
        ${lines.length > 0 ? lines : html`<p>${t('No money has moved yet.', '还没有收支记录。')}</p>`}
        ${phoneForm(identitiesOf(store, user)?.phone)}
        <form method="post" action="/logout"><button class="quiet">${t('Log out', '退出登录')}</button></form>`,
    };
  });
}
