import { expect, test } from 'vitest';
import { voidCampaign } from '../../src/rules/campaigns/void-campaign.js';
import { payOrder } from '../../src/rules/orders/pay-order.js';
import { end, flashSale, minute } from './memory-ledger.js';

test('a payment confirms its order, a repeat changes nothing, and a second one is refunded', () => {
  const sale = flashSale();
  const order = sale.win('ann');
  const payment = (reference) => [
    payOrder,
    { address: order, request: { reference, amount: 1000, blockedChannels: [] } },
  ];
  expect(sale.runAll(payment('first'), payment('first'), payment('second'), payment('second'))).toMatchObject([
    { outcome: 'paid', replayed: false },
    { outcome: 'paid', replayed: true },
    { outcome: 'refund_due', replayed: false, refund: { reason: 'duplicate_payment', amount: 1000 } },
    { outcome: 'refund_due', replayed: true, refund: { paymentReference: 'second' } },
  ]);
  expect(sale.events).toEqual(['order.paid', 'order.confirmed', 'refund.due']);
  expect(sale.pay(order, { reference: 'second' })).toMatchObject({ outcome: 'refund_due', replayed: true });
});

test('a wrong amount is refused, and leaves the order to be paid', () => {
  const sale = flashSale();
  const order = sale.win('ann');
  expect(sale.pay(order, { amount: 999 })).toEqual({ code: 'amount_mismatch', amount: 1000 });
  expect(sale.pay(order).outcome).toBe('paid');
});

const expire = (sale) => {
  sale.now += minute;
};

test.for([
  ['was cancelled', 'order_cancelled', 2, (sale, order) => sale.cancel(order)],
  ['was voided', 'campaign_voided', 2, (sale) => sale.run(voidCampaign, { refundPaid: false })],
  ['expired, and its unit is gone', 'late_payment', 1, expire, (sale) => sale.win('bob')],
  ['expired, and its buyer is at the limit again', 'late_payment', 2, expire, (sale) => sale.win('ann')],
  ['expired, and the sale has ended', 'late_payment', 2, (sale) => Object.assign(sale, { now: end })],
])('money for an order that %s is refunded as %s', ([, reason, stock, ...steps]) => {
  const sale = flashSale({ stock });
  const order = sale.win('ann');
  for (const step of steps) step(sale, order);
  expect(sale.pay(order)).toMatchObject({ outcome: 'refund_due', refund: { reason, amount: 1000, payeeId: 'ann' } });
  expect(sale.view().items[0].sold).toBe(0);
});

test('money by a blocked channel is refunded, and the hold stays', () => {
  const sale = flashSale();
  const answer = sale.pay(sale.win('ann', { channel: 'app' }), { blockedChannels: ['app'] });
  expect(answer).toMatchObject({ order: { state: 'held' }, refund: { reason: 'channel_blocked', channel: 'app' } });
});

test('late money revives an order whose unit is still there', () => {
  const sale = flashSale({ stock: 1 });
  const order = sale.win('ann');
  expire(sale);
  expect(sale.pay(order).outcome).toBe('paid');
  expect(sale.events).toEqual([
    ...['order.expired', 'item.restocked'],
    ...['order.paid', 'order.confirmed', 'item.sold_out', 'campaign.sold_out'],
  ]);
});

test('a hold can be paid after the end', () => {
  const sale = flashSale();
  sale.now = end - 1;
  const order = sale.win('ann');
  sale.now = end + 1;
  expect(sale.pay(order).outcome).toBe('paid');
});

test.for([true, false])('a refund with restock %s is owed once', (restock) => {
  const sale = flashSale({ stock: 1 });
  const order = sale.win('ann');
  expect(sale.refund(order, restock)).toEqual({ code: 'wrong_state', state: 'held' });
  sale.pay(order);
  const refunded = sale.refund(order, restock);
  expect(sale.events).toEqual(['order.refunded', 'refund.due', ...(restock ? ['item.restocked'] : [])]);
  expect(sale.refund(order, !restock)).toEqual(refunded);
  expect(sale.view().items[0].available).toBe(Number(restock));
});

test.for([
  [true, 'refunded'],
  [false, 'paid'],
])('a void with refundPaid %s cancels the holds and leaves a paid order %s', ([refundPaid, state]) => {
  const sale = flashSale();
  const [held, paid] = [sale.win('ann'), sale.win('bob')];
  sale.pay(paid);
  sale.run(voidCampaign, { refundPaid });
  expect([sale.read(held).state, sale.read(paid).state]).toEqual(['cancelled', state]);
});
