import { type Order, unwrap } from 'onrush/client';
import type { Shop } from '../shop.js';
import { html, minutesUntil, money } from './html.js';
import type { AddPage, Visit } from './visit.js';

/** One for each order, so that a double tap charges once. A ticket's id is too long for a reference. */
const paymentOf = (orderId: string): string => `payment-${orderId.split('.')[0]}`;

/** Read with the user's token, so another user's order is not found. */
const readOrder = async ({ buyer, id }: Visit): Promise<Order> =>
  unwrap(await buyer.waitForTicket(unwrap(await buyer.getOrder(id))));

export function orderPages(addPage: AddPage, { store, till, onrush }: Shop): void {
  function progressOf(order: Order, isPaymentOwed: boolean): { text: string; waiting?: boolean } {
    if (isPaymentOwed) return { text: 'Confirming your payment', waiting: true };
    if (order.state === 'held') return { text: `Yours if you pay within ${minutesUntil(order.expiresAt as string)}` };
    if (order.state === 'awarded' || order.state === 'settled') return { text: 'Share of a red packet' };
    if (order.state !== 'paid') return { text: order.state.replace(/^./, (letter) => letter.toUpperCase()) };
    if (!order.confirmedAt) return { text: 'Paid. It ships when the team is complete' };
    const shipped = store.one("SELECT 1 FROM shipments WHERE orderId = ? AND state = 'shipped'", order.id);
    return shipped ? { text: 'Shipped' } : { text: 'Paid. Being packed', waiting: true };
  }

  addPage('GET', '/orders', async ({ buyer }) => {
    const orders = unwrap(await buyer.listOrders({ order: 'newest', limit: 50 })).data;
    const cards = await Promise.all(
      orders.map(async (order) => {
        const { text } = progressOf(order, till.isOwed(paymentOf(order.id)));
        const { title } = unwrap(await onrush.getCampaign(order.campaignId));
        return html`<a class="card" href="/orders/${order.id}">
          <span>${title}<small>${text}</small></span> <b>${money(order.amount, order.currency)}</b>
        </a>`;
      }),
    );
    return { title: 'Your orders', body: cards.length > 0 ? html`${cards}` : html`<p>You have none yet.</p>` };
  });

  addPage('GET', '/orders/:id', async (visit) => {
    // Before the order is read. Afterwards, a report that had just gone through would make a paid order look unpaid.
    const isPaymentOwed = till.isOwed(paymentOf(visit.id));
    const order = await readOrder(visit);
    const { id, state, teamId } = order;
    const campaign = unwrap(await onrush.getCampaign(order.campaignId));
    if (campaign.kind === 'red_packet') return `/packets/${campaign.id}`;
    const { text, waiting } = progressOf(order, isPaymentOwed);
    const isPayable = state === 'held' && !waiting;
    const action = (path: string, label: string) =>
      html`<form method="post" action="/orders/${id}/${path}"><button class="quiet">${label}</button></form>`;
    return {
      title: campaign.title,
      waiting,
      body: html`<p>${campaign.items.find(({ sku }) => sku === order.sku)?.title ?? order.sku}</p>
        <p class="figure">${money(order.amount, order.currency)}</p>
        <p role="status">${text}</p>
        ${isPayable && [html`<a class="button" href="/orders/${id}/pay">Go to payment</a>`, action('cancel', 'Cancel')]}
        ${teamId && html`<a class="button quiet" href="/teams/${teamId}">Your team</a>`}
        ${campaign.checkoutUrl && html`<a class="button quiet" href="/enter/${campaign.id}">Back to the sale</a>`}
        ${state === 'paid' && action('refund', 'Ask for a refund')}`,
    };
  });

  addPage('GET', '/orders/:id/pay', async (visit) => {
    const { amount, currency } = await readOrder(visit);
    return {
      title: 'Pretend payment',
      body: html`<p>This page stands for a payment provider. No real money moves.</p>
        <p class="figure">${money(amount, currency)}</p>
        <form method="post"><button>Pay</button></form>`,
    };
  });

  // Money is taken and reported however late it comes. Onrush revives the order, or says that a refund is due.
  addPage('POST', '/orders/:id/pay', async (visit) => {
    const order = await readOrder(visit);
    const { id, buyerId, amount, currency } = order;
    const transfer = { id: paymentOf(id), userId: buyerId, amount: -amount, currency, note: 'Payment' };
    till.transfer(transfer, { type: 'payment', orderId: id });
    await till.report(transfer.id);
    return `/orders/${id}`;
  });

  addPage('POST', '/orders/:id/cancel', async ({ buyer, id }) => `/orders/${unwrap(await buyer.cancelOrder(id)).id}`);

  addPage('POST', '/orders/:id/refund', async (visit) => {
    const { id } = await readOrder(visit);
    // The money goes back when `refund.due` arrives, as it does for every other kind of refund.
    unwrap(await onrush.refundOrder(id, { restock: true }));
    return `/orders/${id}`;
  });
}
