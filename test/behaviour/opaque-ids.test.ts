import { describe, expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { idsOf, pluck, verdictsOf } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

// Statements for one row and for many differ, as do arrays with and without escapes, so each group is tried both ways.
describe.concurrent.for([
  ['case and spaces', ['ann', 'Ann', 'ANN', 'ann ', 'ann  ', ' ann', ' ', 'ann\u00a0']],
  ['accents and widths', ['e', '\u00e9', 'e\u0301', 'ß', 'ss', 'ｅ', 'e\u200b', '\ufeffe', 'e\u2028']],
  ['numbers', ['1', '01', '1.0', '1e0', '+1', '0x31', '=1+1']],
  ['array syntax', ['NULL', 'null', '{}', '{a,b}', 'a,b', ',', '[1]', '{', '(1)']],
  ['SQL syntax', ["'", "''", '?', '??', '$1', ':id', '%', '_', ';--', '`', '$&']],
  ['escapes', ['"', '\\', '\\\\', '\\"', 'a\\', '\\u0041', 'A', '"a"', 'a', '\\0']],
  ['URL syntax', ['a/b', 'a%2Fb', 'a?b', 'a#b', 'a+b', 'a b', 'a&b=c', 'a;b']],
  ['JavaScript names', ['__proto__', 'constructor', 'toString', 'undefined']],
  ['full length', ['😀'.repeat(128), `${'😀'.repeat(127)}😁`, '😀'.repeat(127), 'x'.repeat(128), '抢'.repeat(128)]],
])('ids that differ in %s', ([, ids]) => {
  test('are different buyers', async () => {
    const sale = await shop.create(flashSale({ stock: 100 }));
    const claims = ids.map((buyerId) => ({ buyerId }));
    const orders = await shop.winInBulk(sale, claims);
    expect(pluck(await shop.claimInBulk(sale, claims), 'orderIds')).toEqual(orders.map(({ id }) => [id]));
    for (const [place, buyerId] of ids.entries()) {
      const order = { ...orders[place], buyerId };
      expect(await buyer(buyerId).list('/v1/orders', { campaignId: sale.id })).toEqual([order]);
      expect((await buyer(buyerId).claim(sale)).body.orderIds).toEqual([order.id]);
      await shop.pay(order);
      expect(await shop.list('/v1/payments', { buyerId, campaignId: sale.id })).toMatchObject([{ buyerId }]);
    }
    const held = (await events.of(sale)).filter(({ type }) => type === 'order.held');
    expect(held.map(({ data }) => data.buyerId)).toEqual(ids);
  });

  test('are different SKUs', async () => {
    const items = ids.map((sku) => ({ sku, price: 1, stock: 1 }));
    const sale = await shop.create(flashSale({ items, perBuyerLimit: null }));
    const claims = ids.map((sku) => ({ buyerId: 'shopper', sku }));
    expect(pluck(await shop.winInBulk(sale, claims), 'sku')).toEqual(ids);
    for (const [delta, sku] of ids.entries()) {
      await bodyOf(shop.patch(`/v1/campaigns/${sale.id}/items/${encodeURIComponent(sku)}`, { title: sku.slice(0, 8) }));
      await bodyOf(shop.changeStock(sale, delta, {}, sku));
    }
    expect((await shop.campaign(sale)).items).toMatchObject(
      ids.map((sku, available) => ({ sku, title: sku.slice(0, 8), available, held: 1 })),
    );
  });

  test('are different keys', async () => {
    const sale = await shop.create(flashSale({ stock: 100, perBuyerLimit: null }));
    const claims = ids.map((idempotencyKey) => ({ buyerId: 'shopper', idempotencyKey }));
    const orders = await shop.winInBulk(sale, claims);
    expect(new Set(idsOf(orders)).size).toBe(ids.length);
    expect(await shop.winInBulk(sale, claims)).toEqual(orders);
    for (const [place, key] of ids.entries()) {
      // HTTP drops the spaces around a header's value.
      if (/^ | $/.test(key)) continue;
      expect(await bodyOf(buyer('shopper').claim(sale, {}, withKey(key)))).toEqual(orders[place]);
    }
  });

  test('are different references', async () => {
    const order = await shop.sell(await shop.create(flashSale()));
    for (const reference of ids) {
      const pay = () => bodyOf(shop.pay(order, { reference, channel: reference }));
      const refund = { paymentReference: reference, channel: reference };
      expect(await pay()).toMatchObject({ replayed: false, refund });
      expect(await pay()).toMatchObject({ replayed: true, refund });
    }
    for (const reference of ids) {
      expect(await shop.list('/v1/payments', { reference })).toMatchObject([{ reference, orderId: order.id }]);
    }
  });

  test('are different members of an audience', async () => {
    const definition = flashSale({ stock: 100 });
    const { id } = definition;
    const isMember = (_, place) => place % 2 === 0;
    await bodyOf(shop.put(`/v1/audiences/${id}`, { buyerIds: ids }));
    const sale = await shop.create({ ...definition, audience: { id } });
    const outsiders = ids.filter((buyerId, place) => !isMember(buyerId, place));
    await bodyOf(shop.post(`/v1/audiences/${id}/remove`, { buyerIds: outsiders }));
    const results = await shop.claimInBulk(
      sale,
      ids.map((buyerId) => ({ buyerId })),
    );
    expect(verdictsOf(results)).toEqual(ids.map((...entry) => (isMember(...entry) ? 'held' : 'not_eligible')));
  });
});

test.for([
  ['nothing in it', ''],
  ['129 characters', 'x'.repeat(129)],
  ['129 four-byte characters', '😀'.repeat(129)],
  ['NUL', 'a\0'],
  ['a line feed', 'a\n'],
  ['a tab', 'a\tb'],
  ['DEL', 'a\x7f'],
  ['a C1 control', 'a\x85'],
  ['half a surrogate pair', 'a\ud83d'],
])('an id with %s is refused wherever it stands', async ([, id]) => {
  const sale = await shop.create(flashSale());
  const inBulk = { claims: [{ buyerId: 'ann', idempotencyKey: id }] };
  expect(await shop.claim(sale, { buyerId: id })).toMatchObject(invalidAt('buyerId'));
  expect(await shop.post('/v1/campaigns', flashSale({ sku: id }))).toMatchObject(invalidAt('items.0.sku'));
  expect(await shop.pay(await buyer().win(sale), { reference: id })).toMatchObject(invalidAt('reference'));
  expect(await shop.put('/v1/audiences/a', { buyerIds: ['ann', id] })).toMatchObject(invalidAt('buyerIds.1'));
  expect(await shop.post(`/v1/campaigns/${sale.id}/bulk-claims`, inBulk)).toMatchObject(
    invalidAt('claims.0.idempotencyKey'),
  );
});

test.for(['.', '..'])('no item can have the SKU %s, which no path could name', async (sku) => {
  const { id } = await shop.create(flashSale({ sku: '...' }));
  expect(await shop.post('/v1/campaigns', flashSale({ sku }))).toMatchObject(invalidAt('items.0.sku'));
  expect(await shop.post(`/v1/campaigns/${id}/items`, { sku, price: 1, stock: 1 })).toMatchObject(invalidAt('sku'));
});

test.for([
  ['GBK', '\xd5\xc5\xc8\xfd'],
  ['UTF-8 that was cut short', 'ann\xf0\x9f\x98'],
])('a buyer id in %s is refused, and not turned into other text', async ([, bytes]) => {
  const body = Buffer.from(`{"buyerId":"${bytes}"}`, 'latin1');
  expect(await outcomeOf(shop.claim(await shop.create(flashSale()), body))).toBe('invalid_request');
});

test('campaign ids that differ in case are different campaigns', async () => {
  const lower = await shop.create(flashSale({ id: 'runner', stock: 1 }));
  const upper = await shop.create(flashSale({ id: 'RUNNER', stock: 2 }));
  await buyer('ann').win(lower);
  await buyer('ann').win(upper);
  expect([await shop.stock(lower), await shop.stock(upper)]).toMatchObject([{ available: 0 }, { available: 1 }]);
  expect(await outcomeOf(shop.get('/v1/campaigns/Runner'))).toBe('not_found');
});
