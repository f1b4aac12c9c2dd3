import { hash, randomUUID } from 'node:crypto';
import { unwrap } from 'onrush/client';
import { nameOf } from '../accounts.js';
import type { Shop } from '../shop.js';
import { closedNotices } from './campaigns.js';
import { money } from './figures.js';
import { type Html, html, t } from './html.js';
import type { Page } from './layout.js';
import type { AddPage } from './visit.js';

const mostShares = 100;

const fundingOf = (packetId: string): string => `packet-${packetId}`;

const newForm = (): URLSearchParams => new URLSearchParams({ id: randomUUID(), total: '8.88', shares: '3' });

const usualGreeting = t('Best wishes!', '恭喜发财，大吉大利');

/** The form carries the packet's id, so a double tap or a reload pays for one packet. A slip keeps what was typed. */
const sendingPage = (form: URLSearchParams, fault?: Html): Page => ({
  title: t('Send a red packet', '发红包'),
  body: html`${fault && html`<p role="alert">${fault}</p>`}
    <form method="post">
      <input type="hidden" name="id" value="${form.get('id')}">
      <label>${t('Greeting', '祝福语')}
        <input name="title" required maxlength="100" value="${form.get('title') ?? usualGreeting}"></label>
      <label>${t('Total in CN¥', '总金额（元）')}
        <input name="total" required inputmode="decimal" value="${form.get('total')}"></label>
      <label>${t('Shares', '红包个数')}
        <input name="shares" type="number" required min="1" max="${mostShares}" value="${form.get('shares')}"></label>
      <button>${t('Pay with the pretend card', '用模拟银行卡付款')}</button>
    </form>`,
});

const wrongFigures = t(
  `Give 1 to ${mostShares} shares, and a total such as 8.88 with at least 0.01 for each.`,
  `红包个数须为 1 至 ${mostShares}，总金额形如 8.88，且每个至少 0.01 元。`,
);

/** By its digits, as 19.99 × 100 is not 1999 in floating point. */
function toFen(yuan: string): number {
  const [, whole, fraction = ''] = /^(\d{1,5})(?:\.(\d{1,2}))?$/.exec(yuan.trim()) ?? [];
  return Number(whole) * 100 + Number(fraction.padEnd(2, '0'));
}

export function packetPages(addPage: AddPage, { store, till, onrush, origin }: Shop): void {
  const nameShown = (userId: string) => nameOf(store, userId) ?? t('Someone', '一位用户');

  addPage('GET', '/send-packet', async () => sendingPage(newForm()));

  addPage('POST', '/send-packet', async ({ user, form }) => {
    // The form's id makes a second submission the same packet. Hashed, it cannot be made to name another campaign.
    const id = hash('sha256', `${user.id} ${form.get('id')}`).slice(0, 32);
    const title = form.get('title')?.trim() ?? '';
    const [total, shares] = [toFen(form.get('total') ?? ''), Number(form.get('shares'))];
    if (!/^\P{Cc}{1,100}$/u.test(title))
      return sendingPage(form, t('Write a short greeting.', '请写一句简短的祝福语。'));
    if (!(Number.isInteger(shares) && shares >= 1 && shares <= mostShares && total >= shares))
      return sendingPage(form, wrongFigures);
    const transfer = { id: fundingOf(id), userId: user.id, amount: -total, currency: 'CNY', note: 'Red packet sent' };
    till.transfer(transfer, { type: 'packet', id, title, shares });
    await till.report(transfer.id);
    return `/packets/${id}`;
  });

  addPage('GET', '/packets/:id', async ({ user, buyer, id }) => {
    if (till.isOwed(fundingOf(id)))
      return {
        title: t('Red packet', '红包'),
        body: html`<p role="status">${t('Paid for, and on its way.', '已付款，正在发出。')}</p>`,
        waiting: true,
      };
    // The storefront says whether this user may see it. It can be a second old, so the figures come from the campaign.
    if (!till.find(fundingOf(id))) unwrap(await buyer.getStorefront(id));
    const packet = unwrap(await onrush.getCampaign(id));
    if (packet.kind !== 'red_packet') return `/sales/${id}`;
    const { title, currency, senderId, shares, remainingShares, bestLuckOrderId } = packet;
    const [own] = unwrap(await buyer.listOrders({ campaignId: id })).data;
    const opened = unwrap(await onrush.listOrders({ campaignId: id, limit: mostShares })).data.map(
      (share) => html`<div class="card">
        <span>${nameShown(share.buyerId)}${share.id === bestLuckOrderId && html`<small>${t('Best luck', '手气最佳')}</small>`}</span>
        <b>${money(share.amount, currency)}</b>
      </div>`,
    );
    const sender = senderId === user.id ? t('you', '你') : senderId ? nameShown(senderId) : t('the shop', '商城');
    const open = t('Open', '拆红包');
    const opener = packet.protection?.pass
      ? html`<a class="button" href="/enter/${id}">${open}</a>`
      : html`<form method="post"><button>${open}</button></form>`;
    const canOpen = !own && remainingShares > 0 && packet.status === 'live';
    return {
      title,
      body: html`<p>${t(['From ', sender, '.'], ['来自', sender, '。'])}
          ${t(`${remainingShares} of ${shares} shares left.`, `共 ${shares} 个，还剩 ${remainingShares} 个。`)}</p>
        ${remainingShares > 0 && packet.status !== 'live' && html`<p role="status">${closedNotices[packet.status]}</p>`}
        ${own && html`<p class="figure">${money(own.amount, currency)}</p>`}
        ${canOpen && opener}
        <label>${t('Link for friends', '分享链接')} <input readonly value="${origin()}/packets/${id}"></label>
        ${opened.length > 0 && html`<h2>${t('Opened by', '领取记录')}</h2>`}${opened}`,
    };
  });

  addPage('POST', '/packets/:id', async ({ user, buyer, id }) => {
    // Only the shop can claim in a packet with a sender, as it knows who may open it. Here: whoever has the link.
    unwrap(await (till.find(fundingOf(id)) ? onrush : buyer).claim(id, { buyerId: user.id }));
    return `/packets/${id}`;
  });
}
