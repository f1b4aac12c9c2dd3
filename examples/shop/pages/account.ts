import type { FastifyInstance, FastifyReply } from 'fastify';
import { closeSession, logIn, openSession, sessionSeconds, signUp, type User } from '../accounts.js';
import type { Shop } from '../shop.js';
import { html, money } from './html.js';
import { type Page, sendPage } from './layout.js';
import { type AddPage, formOf, sessionOf } from './visit.js';

const logInPage = (fault?: string): Page => ({
  title: 'Welcome',
  body: html`${fault && html`<p role="alert">${fault}</p>`}
    <form method="post">
      <label>Name <input name="name" required maxlength="40" autocomplete="username"></label>
      <label>Password <input name="password" type="password" required minlength="8" autocomplete="current-password"></label>
      <button>Log in</button>
      <button class="quiet" name="new" value="yes">Sign up</button>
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
    const refuse = (fault: string) => sendPage(reply.code(400), logInPage(fault));
    if (!/^\P{Cc}{1,40}$/u.test(name) || password.length < 8)
      return refuse('A name has 1 to 40 characters, and a password 8 or more.');
    const user = await (form.has('new') ? signUp : logIn)(store, name, password);
    if (!user) return refuse(form.has('new') ? 'That name is taken.' : 'The name or the password is wrong.');
    const { next = '' } = request.query;
    const ownPath = /^(\/[\w.-]+)+$/.test(next) ? next : '/';
    return logInAs(reply, shop, user).redirect(ownPath, 303);
  });

  app.post('/logout', (request, reply) => {
    closeSession(store, sessionOf(request));
    return setCookie(reply, shop, '', 0).redirect('/login', 303);
  });
}

export function accountPages(addPage: AddPage, { till }: Shop): void {
  addPage('GET', '/account', async ({ user }) => {
    const lines = till
      .statementOf(user.id)
      .map(
        ({ note, amount, currency }) =>
          html`<div class="card"><span>${note}</span> <b>${amount > 0 && '+'}${money(amount, currency)}</b></div>`,
      );
    return {
      title: user.name,
      body: html`<h2>Your pretend card</h2>
        ${lines.length > 0 ? lines : html`<p>No money has moved yet.</p>`}
        <form method="post" action="/logout"><button class="quiet">Log out</button></form>`,
    };
  });
}
