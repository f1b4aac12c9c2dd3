import { hash, randomUUID } from 'node:crypto';
import { unwrap } from 'onrush/client';
import { nameOf } from '../accounts.js';
import type { Shop } from '../shop.js';
import { html, money } from './html.js';
import type { Page } from './layout.js';
import type { AddPage } from './visit.js';

const mostShares = 100;

const fundingOf = (packetId: string): string => `packet-${packetId}`;

/** The form carries the packet's id, so a double tap or a reload pays for one packet. */
const sendingPage = (fault?: string): Page => ({
  title: 'Send a red packet',
  body: html`${fault && html`<p role="alert">${fault}</p>`}
    <form method="post">
      <input type="hidden" name="id" value="${randomUUID()}">
      <label>Greeting <input name="title" required maxlength="100" value="Best wishes!"></label>
      <label>Total in yuan <input name="total" required inputmode="decimal" value="8.88"></label>
      <label>Shares <input name="shares" type="number" required min="1" max="${mostShares}" value="3"></label>
      <button>Pay with the pretend card</button>
    </form>`,
});

/** By its digits, as 19.99 × 100 is not 1999 in floating point. */
function toFen(yuan: string): number {
  const [, whole, fraction = ''] = /^(\d{1,5})(?:\.(\d{1,2}))?$/.exec(yuan.trim()) ?? [];
  return Number(whole) * 100 + Number(fraction.padEnd(2, '0'));
}

export function packetPages(addPage: AddPage, { store, till, onrush, origin }: Shop): void {
  addPage('GET', '/send-packet', async () => sendingPage());

  addPage('POST', '/send-packet', async ({ user, form }) => {
    // The form's id makes a second submission the same packet. Hashed, it cannot be made to name another campaign.
    const id = hash('sha256', `${user.id} ${form.get('id')}`).slice(0, 32);
    const title = form.get('title')?.trim() ?? '';
    const [total, shares] = [toFen(form.get('total') ?? ''), Number(form.get('shares'))];
    if (!/^\P{Cc}{1,100}$/u.test(title)) return sendingPage('Write a short greeting.');
    if (!(Number.isInteger(shares) && shares >= 1 && shares <= mostShares && total >= shares))
      return sendingPage(`Give 1 to ${mostShares} shares, and a total such as 8.88 with at least 0.01 for each.`);
    const transfer = { id: fundingOf(id), userId: user.id, amount: -total, currency: 'CNY', note: 'Red packet sent' };
    till.transfer(transfer, { type: 'packet', id, title, shares });
    await till.report(transfer.id);
    return `/packets/${id}`;
  });

  addPage('GET', '/packets/:id', async ({ user, buyer, id }) => {
    if (till.isOwed(fundingOf(id)))
      return { title: 'Red packet', body: html`<p role="status">Paid for, and on its way.</p>`, waiting: true };
    // The storefront says whether this user may see it. It can be a second old, so the figures come from the campaign.
    if (!till.find(fundingOf(id))) unwrap(await buyer.getStorefront(id));
    const packet = unwrap(await onrush.getCampaign(id));
    if (packet.kind !== 'red_packet') return `/sales/${id}`;
    const { title, currency, senderId, shares, remainingShares, bestLuckOrderId } = packet;
    const [own] = unwrap(await buyer.listOrders({ campaignId: id })).data;
    const opened = unwrap(await onrush.listOrders({ campaignId: id, limit: mostShares })).data.map(
      (share) => html`<div class="card">
        <span>${nameOf(store, share.buyerId)}${share.id === bestLuckOrderId && html`<small>Best luck</small>`}</span>
        <b>${money(share.amount, currency)}</b>
      </div>`,
    );
    const canOpen = !own && remainingShares > 0 && packet.status === 'live';
    return {
      title,
      body: html`<p>From ${senderId === user.id ? 'you' : senderId ? nameOf(store, senderId) : 'the shop'}.
          ${remainingShares} of ${shares} shares left.</p>
        ${own && html`<p class="figure">${money(own.amount, currency)}</p>`}
        ${canOpen && html`<form method="post"><button>Open</button></form>`}
        <label>Link for friends <input readonly value="${origin()}/packets/${id}"></label>
        ${opened.length > 0 && html`<h2>Opened by</h2>`}${opened}`,
    };
  });

  addPage('POST', '/packets/:id', async ({ user, buyer, id }) => {
    // Only the shop can claim in a packet with a sender, as it knows who may open it. Here: whoever has the link.
    unwrap(await (till.find(fundingOf(id)) ? onrush : buyer).claim(id, { buyerId: user.id }));
    return `/packets/${id}`;
  });
}
