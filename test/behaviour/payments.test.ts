import { describe, expect, test } from 'vitest';
import { ended, flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

async function holdOne(fields = {}) {
  const sale = await shop.create(flashSale(fields));
  return { sale, order: await buyer('ann').win(sale, { channel: 'app' }) };
}

const complete = ({ id }, reference) => bodyOf(shop.post(`/v1/refunds/${id}/complete`, { reference }));

describe.concurrent('a payment', () => {
  test('turns a hold into a sale, and is shown with the order to the shop alone', async () => {
    const { sale, order } = await holdOne();
    const money = { reference: 'wx-1', channel: 'wechat', paidAt: '2001-01-01T08:00:00+08:00' };
    const answer = await bodyOf(shop.pay(order, money));
    expect(answer).toEqual({ outcome: 'paid', replayed: false, order: await buyer('ann').order(order) });
    expect(answer.order.state).toBe('paid');
    expect(answer.order.version).toBeGreaterThan(order.version);
    expect(await shop.stock(sale)).toEqual({ available: 9, held: 0, sold: 1 });
    expect(await shop.order(order)).toMatchObject({
      payments: [{ ...money, paidAt: '2001-01-01T00:00:00.000Z', amount: 9900, currency: 'CNY', outcome: 'paid' }],
      refunds: [],
    });
  });

  test('that is repeated changes nothing, and gives the first outcome with the order as it is now', async () => {
    const { sale, order } = await holdOne();
    const first = await bodyOf(shop.pay(order));
    expect(await bodyOf(shop.pay(order))).toEqual({ ...first, replayed: true });
    await shop.refund(order, true);
    expect(await events.causedBy(sale, () => shop.pay(order))).toEqual([]);
    expect(await bodyOf(shop.pay(order))).toMatchObject({
      outcome: 'paid',
      replayed: true,
      order: { state: 'refunded' },
    });
  });

  test.for([0, 9899, 9901])('of %d for an order of 9900 is not recorded, whatever the state', async (amount) => {
    const { order } = await holdOne();
    const mismatch = { code: 'amount_mismatch', amount: 9900 };
    expect((await shop.pay(order, { amount })).body).toMatchObject(mismatch);
    expect(await shop.order(order)).toEqual({ ...order, payments: [], refunds: [] });
    expect((await shop.pay(order)).body).toMatchObject({ outcome: 'paid', replayed: false });
    expect((await shop.pay(order, { amount })).body).toMatchObject(mismatch);
    expect((await shop.pay(order, { amount, reference: 'other' })).body).toMatchObject(mismatch);
    expect((await shop.order(order)).payments).toHaveLength(1);
  });

  test('of nothing pays for a free item', async () => {
    const { order } = await holdOne({ price: 0 });
    expect((await shop.pay(order)).body).toMatchObject({ outcome: 'paid', order: { amount: 0 } });
  });

  test('may cover several orders, each of which is refunded alone', async () => {
    const { sale, order } = await holdOne();
    const other = await buyer().win(sale);
    for (const each of [order, other]) {
      expect((await shop.pay(each, { reference: 'basket' })).body).toMatchObject({ outcome: 'paid', replayed: false });
      await shop.refund(each, true);
    }
    expect(await shop.refunds(sale)).toMatchObject(
      [order, other].map(({ id }) => ({ orderId: id, paymentReference: 'basket' })),
    );
  });

  test.for([
    ['cancelled', 'order_cancelled', (order) => shop.cancel(order)],
    ['paid', 'duplicate_payment', (order) => shop.pay(order)],
    ['refunded', 'duplicate_payment', (order) => shop.pay(order).then(() => shop.refund(order, true))],
  ])('for an order that is %s is recorded, with one refund due for %s', async ([state, reason, before]) => {
    const { sale, order } = await holdOne();
    await before(order);
    const stock = await shop.stock(sale);
    const first = await bodyOf(shop.pay(order, { reference: 'extra' }));
    expect(first).toMatchObject({
      outcome: 'refund_due',
      replayed: false,
      order: { state },
      refund: { reason, state: 'due', amount: 9900, paymentReference: 'extra', payeeId: 'ann', channel: 'app' },
    });
    const refund = await complete(first.refund, 'payout');
    const again = await bodyOf(shop.pay(order, { reference: 'extra' }));
    expect(again).toEqual({ ...first, replayed: true, refund, order: await buyer('ann').order(order) });
    expect(again.order.version).toBe(first.order.version + 1);
    expect([again.order.refundsDue ?? 0, again.order.refundsCompleted]).toEqual([first.order.refundsDue - 9900, 9900]);
    expect((await shop.refunds(sale)).filter(({ paymentReference }) => paymentReference === 'extra')).toEqual([refund]);
    expect(await shop.stock(sale)).toEqual(stock);
  });

  test.for([
    ['paused', { paused: true }],
    ['ended', ended()],
  ])('and its refund go on in a campaign that is %s', async ([, changes]) => {
    const { sale, order } = await holdOne();
    await shop.edit(sale, changes);
    expect((await shop.pay(order)).body.outcome).toBe('paid');
    const { refund } = await bodyOf(shop.refund(order, true));
    expect((await complete(refund, 'payout')).state).toBe('completed');
  });
});

describe.concurrent('a cancel', () => {
  test('gives back the stock and the allowance, once', async () => {
    const { sale, order } = await holdOne({ stock: 1 });
    expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
    const cancelled = await bodyOf(buyer('ann').cancel(order));
    expect(cancelled).toMatchObject({ state: 'cancelled', version: order.version + 1 });
    await buyer('ann').win(sale);
    expect(await bodyOf(shop.cancel(order))).toEqual(cancelled);
    expect(await shop.stock(sale)).toEqual({ available: 0, held: 1, sold: 0 });
  });

  test('cannot undo a payment', async () => {
    const { order } = await holdOne();
    await shop.pay(order);
    expect((await buyer('ann').cancel(order)).body).toMatchObject({ code: 'wrong_state', state: 'paid' });
  });
});

describe.concurrent('a refund', () => {
  test.for([
    [true, { available: 10, held: 0, sold: 0 }],
    [false, { available: 9, held: 0, sold: 1 }],
  ])('with restock %s leaves %j, whatever a repeat asks', async ([restock, stock]) => {
    const { sale, order } = await holdOne();
    await shop.pay(order, { reference: 'wx-1', channel: 'wechat' });
    const refunded = await bodyOf(shop.refund(order, restock));
    expect(refunded.state).toBe('refunded');
    expect(await bodyOf(shop.refund(order, !restock))).toEqual(refunded);
    expect(await shop.stock(sale)).toEqual(stock);
    expect(await shop.refunds(sale)).toEqual([refunded.refund]);
    expect(refunded.refund).toMatchObject({
      campaignId: sale.id,
      orderId: order.id,
      payeeId: 'ann',
      paymentReference: 'wx-1',
      channel: 'wechat',
      amount: 9900,
      currency: 'CNY',
      reason: 'requested',
      state: 'due',
    });
  });

  test('is of the payment that paid the order, and not of a second one', async () => {
    const { order } = await holdOne();
    await shop.pay(order, { reference: 'first' });
    await shop.pay(order, { reference: 'second' });
    expect((await shop.refund(order, true)).body.refund.paymentReference).toBe('first');
    expect(pluck((await shop.order(order)).refunds, 'paymentReference').sort()).toEqual(['first', 'second']);
  });

  test('must say whether to restock, and needs a paid order', async () => {
    const { order } = await holdOne();
    expect(await shop.refund(order, undefined)).toMatchObject(invalidAt('restock'));
    expect((await shop.refund(order, true)).body).toMatchObject({ code: 'wrong_state', state: 'held' });
  });

  test('is completed once, and refuses a second payout', async () => {
    const { sale, order } = await holdOne();
    await shop.pay(order);
    const { refund } = await bodyOf(shop.refund(order, true));
    const completed = await complete(refund, 'payout-1');
    expect(completed).toEqual({
      ...refund,
      state: 'completed',
      reference: 'payout-1',
      completedAt: expect.any(String),
      version: refund.version + 1,
    });
    expect(await complete(refund, 'payout-1')).toEqual(completed);
    const second = await bodyOf(shop.post(`/v1/refunds/${refund.id}/complete`, { reference: 'payout-2' }), 409);
    expect(second).toMatchObject({ code: 'wrong_state', state: 'completed', reference: 'payout-1' });
    expect(await shop.refunds(sale)).toEqual([completed]);
  });
});

test('an order of a sale cannot be settled', async () => {
  const { order } = await holdOne();
  await shop.pay(order);
  expect(await outcomeOf(shop.settle(order))).toBe('wrong_state');
});
