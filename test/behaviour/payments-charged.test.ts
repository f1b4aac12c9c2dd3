import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { flashSale, groupBuy, inSeconds } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

const refund = ({ id }, body: object, headers: object = withKey()) =>
  shop.post(`/v1/orders/${id}/refund`, { restock: true, ...body }, headers);

const complete = ({ id }) => bodyOf(shop.post(`/v1/refunds/${id}/complete`, { reference: `out-${id}` }));

/** Three units at 9,900, for which the provider took 28,901. */
async function sellThree(fields = {}, claim = {}) {
  const sale = await shop.create(flashSale({ perBuyerLimit: 3, ...fields }));
  const held = await shop.win(sale, { buyerId: 'ann', quantity: 3, ...claim });
  const { order } = await bodyOf(shop.pay(held, { charged: 28_901, metadata: { coupon: '满减' } }));
  return { sale, order };
}

describe.concurrent('what was charged', () => {
  test('is kept with the payment, and is what a refund returns', async () => {
    const { order } = await sellThree();
    expect(order).toMatchObject({ amount: 29_700, charged: 28_901, refundedQuantity: 0, refundedAmount: 0 });
    expect((await bodyOf(shop.refund(order, true))).refund).toMatchObject({ amount: 28_901, quantity: 3, note: null });
    expect((await shop.order(order)).payments).toMatchObject([
      { amount: 29_700, charged: 28_901, refundedAmount: 28_901, metadata: { coupon: '满减' } },
    ]);
  });

  test('must be the same in a repeat', async () => {
    const { order } = await sellThree();
    for (const charged of [28_900, undefined])
      expect(await outcomeOf(shop.pay(order, { charged }))).toBe('amount_mismatch');
    expect((await bodyOf(shop.pay(order, { charged: 28_901 }))).replayed).toBe(true);
    expect(await shop.order(order)).toMatchObject({ payments: [{ metadata: { coupon: '满减' } }], refunds: [] });
  });

  test('is the amount by default, so a repeat may say so', async () => {
    const order = await shop.sell(await shop.create(flashSale()));
    expect(await bodyOf(shop.pay(order, { charged: 9900 }))).toMatchObject({
      replayed: true,
      order: { charged: 9900 },
    });
  });
});

describe.concurrent('a partial refund', () => {
  test('needs a key, under which it is made once', async () => {
    const { sale, order } = await sellThree();
    const [body, key] = [{ quantity: 1, note: 'Torn' }, withKey()];
    expect(await refund(order, body, {})).toMatchObject(invalidAt('Idempotency-Key'));
    const first = await bodyOf(refund(order, body, key));
    expect(first).toMatchObject({ state: 'paid', refundedQuantity: 1, refund: { amount: 9633, ...body } });
    const again = await refund(order, body, key);
    expect([again.body, again.headers.get('onrush-unchanged')]).toEqual([first, 'true']);
    expect(await outcomeOf(refund(order, { quantity: 2 }, key))).toBe('key_reused');
    expect(await shop.read(`/v1/refunds/${first.refund.id}`)).toEqual(first.refund);
    expect(await outcomeOf(shop.get('/v1/refunds/none'))).toBe('not_found');
    expect(await shop.stock(sale)).toEqual({ available: 8, held: 0, sold: 2 });
    expect((await events.typesOf(sale)).slice(-2)).toEqual(['order.partly_refunded', 'refund.due']);
  });

  test.for([{ quantity: 0 }, { amount: 0 }, { amount: -1 }, { amount: 1.5 }])('of %j is invalid', async (body) => {
    expect(await refund({ id: 'any' }, body)).toMatchObject(invalidAt(Object.keys(body)[0]));
  });

  test('that races others never passes the charge', async () => {
    const { sale, order } = await sellThree();
    const outcomes = await Promise.all(Array.from({ length: 12 }, () => outcomeOf(refund(order, { amount: 5000 }))));
    expect(outcomes.sort()).toEqual([...Array(5).fill(200), ...Array(7).fill('refund_too_large')]);
    expect(await bodyOf(refund(order, { amount: 3902 }), 409)).toMatchObject({ amount: 3901 });
    await bodyOf(shop.void(sale, true));
    expect(pluck(await shop.refunds(sale), 'amount')).toEqual([...Array(5).fill(5000), 3901]);
  });

  test("leaves its payment's refunds due until each is completed", async () => {
    const { order } = await sellThree();
    const [one, other] = await Promise.all([100, 200].map((amount) => bodyOf(refund(order, { amount }))));
    await complete(one.refund);
    expect(await shop.order(order)).toMatchObject({
      refundsDue: 200,
      refundsCompleted: 100,
      payments: [{ refundState: 'due', refundedAmount: 300 }],
    });
    await complete(other.refund);
    expect((await shop.order(order)).payments).toMatchObject([{ refundState: 'completed' }]);
  });

  test("frees its units under every limit, and leaves the wave's revenue", async () => {
    const [startsAt, endsAt] = [-60, 3600].map(inSeconds);
    const identities = { phone: '138' };
    const items = [{ sku: '42', price: 9900, stock: 10, perBuyerLimit: 3 }];
    const waves = [{ startsAt, endsAt, perBuyerLimit: 3 }];
    const { sale, order } = await sellThree({ startsAt, endsAt, items, waves, limitBy: ['phone'] }, { identities });
    await Promise.all([1, 1].map((quantity) => bodyOf(refund(order, { quantity, amount: 9000 }))));
    expect(await outcomeOf(shop.claim(sale, { buyerId: 'bob', identities, quantity: 3 }))).toBe('limit_reached');
    await shop.win(sale, { buyerId: 'ann', identities, quantity: 2 });
    expect(await outcomeOf(shop.claim(sale, { buyerId: 'bob', identities }))).toBe('limit_reached');
    const sales = { paid: 1, revenue: 10_901 };
    expect(await shop.read(`/v1/campaigns/${sale.id}/stats`)).toMatchObject({ ...sales, waves: [sales] });
    expect((await shop.read('/v1/audit', { campaignId: sale.id })).problems).toEqual([]);
    await bodyOf(refund(order, { quantity: 1, amount: 1, restock: false }));
    await shop.win(sale, { buyerId: 'bob', identities });
  });
});

describe.concurrent('a free campaign', () => {
  const gift = (fields = {}) => flashSale({ free: true, price: 0, ...fields });

  test('confirms a win at once, and owes nothing for it', async () => {
    const sale = await shop.create(gift());
    expect(sale.free).toBe(true);
    const key = withKey();
    const order = await buyer('ann').win(sale, {}, key);
    expect(order).toMatchObject({ state: 'paid', charged: 0, expiresAt: null, confirmedAt: order.createdAt });
    expect(await bodyOf(buyer('ann').claim(sale, {}, key))).toEqual(order);
    expect((await events.typesOf(sale)).slice(-3)).toEqual(['order.held', 'order.paid', 'order.confirmed']);
    expect(await shop.winInBulk(sale, [{ buyerId: 'bob' }])).toMatchObject([{ state: 'paid' }]);
    expect(await shop.stock(sale)).toEqual({ available: 8, held: 0, sold: 2 });
    expect(await bodyOf(shop.refund(order, true))).not.toHaveProperty('refund');
    await bodyOf(shop.void(sale, true));
    expect(await shop.stock(sale)).toEqual({ available: 10, held: 0, sold: 0 });
    expect(await shop.refunds(sale)).toEqual([]);
  });

  test('gives back any money that comes for a win', async () => {
    const order = await buyer().win(await shop.create(gift()));
    expect((await bodyOf(shop.pay(order, { charged: 600 }))).refund).toMatchObject({
      reason: 'duplicate_payment',
      amount: 600,
    });
  });

  test('takes no price, by any way', async () => {
    const wave = { startsAt: inSeconds(600), endsAt: inSeconds(1200), items: [{ sku: '42', price: 1 }] };
    const create = (fields) => shop.post('/v1/campaigns', gift(fields));
    expect(await create({ price: 1 })).toMatchObject(invalidAt('items.0.price'));
    expect(await create({ waves: [wave] })).toMatchObject(invalidAt('waves.0.items.0.price'));
    const earlier = { startsAt: inSeconds(60), endsAt: wave.startsAt };
    expect(await create({ waves: [earlier, wave] })).toMatchObject(invalidAt('waves.1.items.0.price'));
    const sale = await shop.create(gift());
    const path = `/v1/campaigns/${sale.id}`;
    expect(await shop.edit(sale, { waves: [wave] })).toMatchObject(invalidAt('waves.0.items.0.price'));
    expect(await shop.post(`${path}/items`, { sku: '43', price: 1, stock: 1 })).toMatchObject(invalidAt('price'));
    expect(await shop.patch(`${path}/items/42`, { price: 1 })).toMatchObject(invalidAt('price'));
    const imported = await shop.post(`${path}/import`, 'sku,price,stock\n42,0.01,5', { 'content-type': 'text/csv' });
    expect(imported.body.errors).toMatchObject([{ path: 'price', fault: 'out_of_range', line: 2 }]);
  });

  test('is chosen in a draft, and is no group buy', async () => {
    const draft = await shop.create(flashSale({ draft: true }));
    expect(await shop.edit(draft, { free: true })).toMatchObject(invalidAt('items.0.price'));
    await bodyOf(shop.edit(draft, { free: true, items: gift().items }));
    expect((await bodyOf(shop.edit(draft, { free: false }))).free).toBe(false);
    await bodyOf(shop.edit(draft, { draft: false }));
    expect((await buyer().win(draft)).state).toBe('held');
    expect(await shop.edit(draft, { free: true })).toMatchObject(invalidAt('free'));
    expect(await outcomeOf(shop.post('/v1/campaigns', groupBuy({ free: true, price: 0 })))).toBe('invalid_request');
  });
});

describe.concurrent('lists', () => {
  const inPairs = async (path: string, query: object, field = 'id') =>
    pluck(await shop.list(path, { ...query, limit: 2 }), field);

  test('have a payment in the day that it was made, whenever it was reported', async () => {
    const sale = await shop.create(flashSale());
    const made = [
      '18T23:59:58',
      '19T00:00:00',
      '18T00:00:00',
      '17T23:59:59',
      '18T12:00:00',
      '18T12:00:00',
      '18T12:00:00',
    ];
    const orders = await shop.winInBulk(
      sale,
      made.map(() => ({ buyerId: randomUUID() })),
    );
    for (const [place, order] of orders.entries())
      await bodyOf(shop.pay(order, { paidAt: `2026-06-${made[place]}+08:00`, channel: place % 2 ? 'odd' : 'even' }));
    const day = { paidFrom: '2026-06-18T00:00+08:00', paidTo: '2026-06-19T00:00+08:00' };
    const places = async (query: object) =>
      (await inPairs('/v1/payments', query, 'orderId')).map((id) => pluck(orders, 'id').indexOf(id));
    expect(await places(day)).toEqual([2, 4, 5, 6, 0]);
    expect(await places({ ...day, order: 'newest' })).toEqual([0, 6, 5, 4, 2]);
    expect(await places({ ...day, channel: 'odd' })).toEqual([5]);
    expect(await places({ paidFrom: day.paidTo, campaignId: sale.id })).toEqual([1]);
    expect(await places({ paidTo: day.paidFrom })).toEqual([3]);
    expect(await places({ ...day, buyerId: orders[0].buyerId })).toEqual([0]);
    expect(await places({ ...day, orderId: orders[1].id })).toEqual([]);
    expect(await places({ ...day, to: day.paidTo })).toEqual([]);
    expect(await places({ channel: 'even' })).toEqual([0, 2, 4, 6]);
  });

  test("find a SKU's orders in every campaign that has it", async () => {
    const [sku, buyerId] = [randomUUID(), randomUUID()];
    const items = [sku, 'other'].map((name) => ({ sku: name, price: 100, stock: 9 }));
    const sales = await Promise.all([1, 2].map(() => shop.create(flashSale({ items, perBuyerLimit: null }))));
    const ids = [];
    for (const place of [0, 1, 0, 0, 0]) {
      ids.push((await shop.win(sales[place], { buyerId, sku })).id);
      await shop.win(sales[place], { buyerId, sku: 'other' });
    }
    await bodyOf(shop.cancel({ id: ids[4] }));
    expect(await inPairs('/v1/orders', { sku })).toEqual(ids);
    expect(await inPairs('/v1/orders', { sku, order: 'newest' })).toEqual(ids.toReversed());
    expect(await inPairs('/v1/orders', { sku, state: 'held' })).toEqual(ids.slice(0, 4));
    expect(await inPairs('/v1/orders', { sku, campaignId: sales[1].id })).toEqual([ids[1]]);
    expect(pluck(await buyer(buyerId).list('/v1/orders', { sku }), 'id')).toEqual(ids);
    expect(await inPairs('/v1/orders', { sku: randomUUID() })).toEqual([]);
  });

  test("find a payee's refunds", async () => {
    const payeeId = randomUUID();
    const [{ order }, other] = await Promise.all([sellThree({}, { buyerId: payeeId }), sellThree()]);
    await bodyOf(refund(other.order, {}));
    const ids = [];
    for (const amount of [1, 2, 3]) ids.push((await bodyOf(refund(order, { amount }))).refund.id);
    await complete({ id: ids[0] });
    expect(await inPairs('/v1/refunds', { payeeId })).toEqual(ids);
    expect(await inPairs('/v1/refunds', { payeeId, state: 'due' })).toEqual(ids.slice(1));
    expect(await inPairs('/v1/refunds', { payeeId, reference: `out-${ids[0]}` })).toEqual([ids[0]]);
  });
});

test("the audit passes, and names a reference that paid for two buyers' orders", async () => {
  const sales = await Promise.all([1, 2].map(() => shop.create(flashSale({ perBuyerLimit: null }))));
  const pay = async (place: number, buyerId: string, reference: string) =>
    (await bodyOf(shop.pay(await shop.win(sales[place], { buyerId }), { reference }))).order;
  const [first, second] = [await pay(0, 'ann', 'twice'), await pay(1, 'bob', 'twice')];
  for (const place of [0, 1]) await pay(place, 'ann', 'basket');
  await bodyOf(shop.pay(second, { reference: 'basket' }));
  const figures = { buyers: '2', orderId: first.id, otherOrderId: second.id };
  const warning = { check: 'shared_reference', subject: 'twice', figures };
  expect(await shop.read('/v1/audit')).toMatchObject({ ok: true, warnings: [warning] });
  for (const { id: campaignId } of sales)
    expect(await shop.read('/v1/audit', { campaignId })).toMatchObject({
      ok: true,
      warnings: [{ ...warning, campaignId }],
    });
});
