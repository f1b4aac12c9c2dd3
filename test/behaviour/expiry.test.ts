import { describe, expect, test } from 'vitest';
import { briefHolds, ended, flashSale, groupBuy } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { claimsOf, secondsBetween } from '../support/entries.js';
import { eventually, untilExpired, untilPast } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

/** A sale in which one of Ann's holds has expired. Later holds last. */
async function lapse(fields = {}, claim = {}) {
  const sale = await shop.create(flashSale({ ...briefHolds, ...fields }));
  const order = await buyer('ann').win(sale, claim);
  await shop.edit(sale, { payWithinSeconds: 900 });
  return { sale, order: await untilExpired(shop, order) };
}

describe.concurrent('a hold', () => {
  test('expires by itself, and gives back the stock and the allowance', async () => {
    const { sale } = await lapse({ stock: 1 });
    expect(await shop.stock(sale)).toEqual({ available: 1, held: 0, sold: 0 });
    expect(await outcomeOf(buyer('ann').claim(sale))).toBe(201);
    expect((await events.typesOf(sale)).filter((type) => type === 'order.expired')).toHaveLength(1);
  });

  test('is released only after the grace', async () => {
    const { order } = await lapse({ paymentGraceSeconds: 2 });
    expect(secondsBetween(order.expiresAt, order.closedAt)).toBeGreaterThanOrEqual(2);
  });

  test('keeps its unit, and can be paid, within the grace', async () => {
    const sale = await shop.create(flashSale({ stock: 1, payWithinSeconds: 1, paymentGraceSeconds: 600 }));
    const order = await buyer().win(sale);
    await untilPast(order.expiresAt);
    expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
    expect((await shop.pay(order)).body.outcome).toBe('paid');
  });

  test('frees its unit for the very next claim', async () => {
    const sale = await shop.create(flashSale({ ...briefHolds, stock: 1 }));
    await untilPast((await buyer().win(sale)).expiresAt);
    expect(await outcomeOf(buyer().claim(sale))).toBe(201);
  });

  test('expires at its own time, and leaves longer holds and paid orders alone', async () => {
    const sale = await shop.create(flashSale({ paymentGraceSeconds: 0 }));
    await buyer().win(sale);
    await shop.edit(sale, { payWithinSeconds: 3 });
    await shop.sell(sale);
    const later = await buyer().win(sale);
    await shop.edit(sale, { payWithinSeconds: 1 });
    for (const order of [await buyer().win(sale), later]) {
      const { expiresAt, closedAt } = await untilExpired(shop, order);
      expect(secondsBetween(expiresAt, closedAt)).toBeGreaterThanOrEqual(0);
    }
    expect(await shop.stock(sale)).toEqual({ available: 8, held: 1, sold: 1 });
  });

  test.for([
    ['paused', { outcome: 'paid' }, { paused: true }],
    ['ended', { outcome: 'refund_due', refund: { reason: 'late_payment' } }, ended()],
  ])('expires in a campaign that is %s, where late money gives %j', async ([, answer, changes]) => {
    const sale = await shop.create(flashSale(briefHolds));
    const order = await buyer().win(sale);
    await shop.edit(sale, changes);
    await untilExpired(shop, order);
    expect((await shop.pay(order)).body).toMatchObject(answer);
    expect(await shop.stock(sale)).toMatchObject({ available: answer.refund ? 10 : 9 });
  });

  test('that has lapsed counts towards the cap on unpaid holds', async () => {
    const { sale } = await lapse({ maxUnpaidHolds: 1 });
    expect(await outcomeOf(buyer('ann').claim(sale))).toBe('too_many_holds');
  });

  test('that has lapsed cannot be cancelled or refunded', async () => {
    const { sale, order } = await lapse();
    expect((await shop.cancel(order)).body).toMatchObject({ code: 'wrong_state', state: 'expired' });
    expect(await outcomeOf(shop.refund(order, true))).toBe('wrong_state');
    expect(await shop.stock(sale)).toEqual({ available: 10, held: 0, sold: 0 });
  });
});

describe.concurrent('late money', () => {
  test('revives the order at its own price, if stock and limit allow', async () => {
    const { sale, order } = await lapse({ stock: 1, maxUnpaidHolds: 1 });
    await shop.patch(`/v1/campaigns/${sale.id}/items/42`, { price: 20_000 });
    const caused = await events.causedBy(sale, () => shop.pay(order));
    expect(caused).toEqual(['order.paid', 'order.confirmed', 'item.sold_out', 'campaign.sold_out']);
    expect(await shop.order(order)).toMatchObject({ state: 'paid', amount: 9900, refunds: [] });
    expect(await shop.stock(sale)).toEqual({ available: 0, held: 0, sold: 1 });
  });

  test.for([
    ['another buyer has the unit', { stock: 1 }, {}, 'bob'],
    ['only part of the quantity is left', { stock: 2, perBuyerLimit: 2 }, { quantity: 2 }, 'bob'],
    ['the buyer has used the allowance again', {}, {}, 'ann'],
  ])('is refunded, and confirms nothing, if %s', async ([, fields, claim, rival]) => {
    const { sale, order } = await lapse(fields, claim);
    const rivalOrder = await buyer(rival).win(sale);
    // Onrush goes by when it hears of the money, and not by the time that the notice gives.
    const pay = () => bodyOf(shop.pay(order, { paidAt: order.createdAt }));
    expect(await events.causedBy(sale, pay)).toEqual(['refund.due']);
    await shop.cancel(rivalOrder);
    expect(await pay()).toMatchObject({ outcome: 'refund_due', replayed: true, order: { state: 'expired' } });
    expect(await shop.refunds(sale)).toMatchObject([{ reason: 'late_payment', amount: order.amount }]);
    expect(await shop.stock(sale)).toMatchObject({ held: 0, sold: 0 });
  });

  test('takes a seat after the end, in a team that is still open', async () => {
    const campaign = await shop.create(groupBuy());
    const { teamId } = await shop.sell(campaign);
    await shop.edit(campaign, briefHolds);
    const order = await buyer().win(campaign, { teamId });
    await shop.edit(campaign, ended());
    await untilExpired(shop, order);
    expect((await shop.pay(order)).body.outcome).toBe('paid');
  });

  test('is judged by a limit that was set after the claim', async () => {
    const { sale, order } = await lapse({ perBuyerLimit: null });
    await buyer('ann').win(sale);
    await shop.edit(sale, { perBuyerLimit: 1 });
    expect((await shop.pay(order)).body.outcome).toBe('refund_due');
  });
});

test('more holds than one batch takes all expire', async () => {
  const sale = await shop.create(flashSale({ ...briefHolds, stock: 2100 }));
  await Promise.all(['a', 'b', 'c'].map((prefix) => shop.winInBulk(sale, claimsOf(700, { prefix }))));
  await eventually(() => shop.stock(sale), { available: 2100, held: 0 });
  expect(await shop.list('/v1/orders', { campaignId: sale.id, state: 'held' })).toEqual([]);
});
