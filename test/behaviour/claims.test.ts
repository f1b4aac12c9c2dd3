import { describe, expect, test } from 'vitest';
import { ended, flashSale, scheduled, twoItems } from '../support/campaigns.js';
import { outcomeOf } from '../support/client.js';
import { claimsOf, idsOf, pluck, secondsBetween, verdictsOf } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

describe.concurrent('a claim', () => {
  test('holds units for the buyer until the time to pay', async () => {
    const sale = await shop.create(flashSale({ perBuyerLimit: 3 }));
    const order = await buyer('ann').win(sale, { quantity: 3, channel: 'app', metadata: { gift: true } });
    expect(order).toMatchObject({
      campaignId: sale.id,
      buyerId: 'ann',
      sku: '42',
      quantity: 3,
      amount: 29_700,
      currency: 'CNY',
      state: 'held',
      teamId: null,
      channel: 'app',
      metadata: { gift: true },
    });
    expect(secondsBetween(order.createdAt, order.expiresAt)).toBe(900);
    expect(await buyer('ann').order(order)).toEqual(order);
    expect(await shop.campaign(sale)).toMatchObject({
      version: sale.version,
      items: [{ available: 7, held: 3, sold: 0 }],
    });
  });

  test('needs a SKU among several items, each of which sells out alone', async () => {
    const sale = await shop.create(flashSale({ items: twoItems, perBuyerLimit: null }));
    expect(await buyer().claim(sale)).toMatchObject(invalidAt('sku'));
    expect(await outcomeOf(buyer().claim(sale, { sku: '44' }))).toBe('not_found');
    await buyer().win(sale, { sku: '42', quantity: 2 });
    expect(await outcomeOf(buyer().claim(sale, { sku: '42' }))).toBe('sold_out');
    expect(await buyer().win(sale, { sku: '43' })).toMatchObject({ amount: 8800 });
  });

  test('is granted whole or not at all', async () => {
    const sale = await shop.create(flashSale({ stock: 3, perBuyerLimit: null }));
    expect((await buyer().claim(sale, { quantity: 4 })).body).toMatchObject({ code: 'too_few_left', available: 3 });
    await buyer().win(sale, { quantity: 3 });
    expect(await outcomeOf(buyer().claim(sale, { quantity: 2 }))).toBe('sold_out');
  });

  test('keeps the largest amount exact', async () => {
    const sale = await shop.create(flashSale({ price: 99_999_999_999, stock: 1e9, perBuyerLimit: null }));
    const order = await shop.sell(sale, { quantity: 9999 });
    const amount = Number(99_999_999_999n * 9999n);
    expect(await shop.order(order)).toMatchObject({ amount, payments: [{ amount }] });
  });

  test('is refused if the amount is not the one expected', async () => {
    const sale = await shop.create(flashSale({ perBuyerLimit: 2 }));
    for (const expectedAmount of [0, 9900, 19_801]) {
      const { body } = await buyer().claim(sale, { quantity: 2, expectedAmount });
      expect(body).toMatchObject({ code: 'price_changed', amount: 19_800 });
    }
    expect(await outcomeOf(buyer().claim(sale, { quantity: 2, expectedAmount: 19_800 }))).toBe(201);
  });

  test('goes the direct way under queued intake, when there is no queue', async () => {
    expect(await buyer().win(await shop.create(flashSale({ intake: 'queued' })))).toMatchObject({ state: 'held' });
  });

  test.for([...[0, -1, 1.5, '1'].map((quantity) => ['quantity', quantity]), ['teamId', 'team'], ['privateTeam', true]])(
    'in a flash sale cannot have the %s %j',
    async ([field, value]) => {
      expect(await buyer().claim(await shop.create(flashSale()), { [field]: value })).toMatchObject(invalidAt(field));
    },
  );

  test.for([
    ['not_started', scheduled()],
    ['ended', ended()],
    ['paused', { paused: true }],
  ])('that is refused as %s uses up nothing, for the buyer or the shop', async ([code, fields]) => {
    const { startsAt, endsAt } = flashSale();
    const sale = await shop.createThenEdit(flashSale({ stock: 5 }), fields);
    expect(await outcomeOf(buyer().claim(sale))).toBe(code);
    expect(verdictsOf(await shop.claimInBulk(sale, claimsOf(50)))).toEqual(Array(50).fill(code));
    await shop.edit(sale, { startsAt, endsAt, paused: false });
    expect(verdictsOf(await shop.claimInBulk(sale, claimsOf(6)))).toEqual([...Array(5).fill('held'), 'sold_out']);
  });
});

describe.concurrent('the limit for each buyer', () => {
  test('counts held and paid units over all items, and names their orders', async () => {
    const sale = await shop.create(flashSale({ items: twoItems, perBuyerLimit: 3 }));
    const ann = buyer('ann');
    const orders = [await shop.sell(sale, { buyerId: 'ann', sku: '42' }), await ann.win(sale, { sku: '43' })];
    const { body } = await ann.claim(sale, { sku: '43', quantity: 2 });
    expect([body.code, body.orderIds.sort()]).toEqual(['limit_reached', idsOf(orders).sort()]);
    await ann.win(sale, { sku: '43' });
    expect(await outcomeOf(ann.claim(sale, { sku: '42' }))).toBe('limit_reached');
  });

  test('stops a first claim that is larger', async () => {
    const { body } = await buyer().claim(await shop.create(flashSale()), { quantity: 2 });
    expect(body).toMatchObject({ code: 'limit_reached', orderIds: [] });
  });

  test.for([
    ['sell-out', 'sold_out', (sale) => shop.changeStock(sale, -9)],
    ['a pause', 'paused', (sale) => shop.edit(sale, { paused: true })],
    ['the end', 'ended', (sale) => shop.edit(sale, ended())],
    ['a later start', 'not_started', (sale) => shop.edit(sale, scheduled())],
    ['a new audience', 'not_eligible', async (sale) => shop.edit(sale, { audience: await shop.nobody() })],
    ['a second item', 'invalid_request', (sale) => shop.post(`/v1/campaigns/${sale.id}/items`, twoItems[1])],
  ])('tells a winner of their order after %s, when others hear %s', async ([, refusal, meanwhile]) => {
    const sale = await shop.create(flashSale());
    const winner = buyer();
    const { id } = await winner.win(sale);
    await meanwhile(sale);
    expect(await outcomeOf(buyer().claim(sale))).toBe(refusal);
    expect((await winner.claim(sale)).body).toMatchObject({ code: 'limit_reached', orderIds: [id] });
  });

  test('is lifted by null, and counts earlier orders once it is set', async () => {
    const sale = await shop.create(flashSale({ perBuyerLimit: null }));
    const caller = buyer();
    for (const quantity of [1, 2, 3]) await caller.win(sale, { quantity });
    await shop.edit(sale, { perBuyerLimit: 2 });
    expect((await caller.claim(sale)).body.orderIds).toHaveLength(3);
    await shop.edit(sale, { perBuyerLimit: 7 });
    expect([await outcomeOf(caller.claim(sale)), await outcomeOf(caller.claim(sale))]).toEqual([201, 'limit_reached']);
  });
});

describe.concurrent('the cap on unpaid holds', () => {
  test.for([
    [{}, 3],
    [{ maxUnpaidHolds: 1 }, 1],
    [{ maxUnpaidHolds: 2, perBuyerLimit: null }, 2],
  ])('with %j stops a buyer after %d cancels, until null lifts it', async ([fields, cancels]) => {
    const sale = await shop.create(flashSale(fields));
    const caller = buyer();
    for (let count = 0; count < cancels; count++) await caller.cancel(await caller.win(sale));
    expect(await outcomeOf(caller.claim(sale))).toBe('too_many_holds');
    expect(await outcomeOf(buyer().claim(sale))).toBe(201);
    await shop.edit(sale, { maxUnpaidHolds: null });
    expect(await outcomeOf(caller.claim(sale))).toBe(201);
  });

  test('does not count orders that were paid and refunded', async () => {
    const sale = await shop.create(flashSale({ maxUnpaidHolds: 1 }));
    await shop.refund(await shop.sell(sale, { buyerId: 'ann' }), true);
    expect(await outcomeOf(buyer('ann').claim(sale))).toBe(201);
  });
});

describe('a bulk claim', () => {
  const post = (sale, claims) => shop.post(`/v1/campaigns/${sale.id}/bulk-claims`, { claims });

  test('judges each claim in turn, by the rules of a single one', async () => {
    const sale = await shop.create(flashSale({ items: twoItems, perBuyerLimit: 2 }));
    const keyed = { buyerId: 'ann', sku: '42', idempotencyKey: 'key' };
    const cases = [
      [keyed, 'held'],
      [keyed, 'held'],
      [{ ...keyed, sku: '43' }, 'key_reused'],
      [{ buyerId: 'ann', sku: '43', quantity: 2 }, 'limit_reached'],
      [{ buyerId: 'bob' }, 'invalid_request'],
      [{ buyerId: 'bob', sku: '44' }, 'not_found'],
      [{ buyerId: 'bob', sku: '42', quantity: 2 }, 'too_few_left'],
      [{ buyerId: 'bob', sku: '42', expectedAmount: 1 }, 'price_changed'],
      [{ buyerId: 'bob', sku: '42' }, 'held'],
      [{ buyerId: 'cai', sku: '42' }, 'sold_out'],
    ];
    const results = await shop.claimInBulk(sale, pluck(cases, '0'));
    expect(verdictsOf(results)).toEqual(pluck(cases, '1'));
    expect(results[1]).toEqual(results[0]);
    expect(results[3].orderIds).toEqual([results[0].order.id]);
    expect((await shop.campaign(sale)).items).toMatchObject([{ held: 2 }, { held: 0 }]);
  });

  test('takes from none to a thousand claims', async () => {
    const sale = await shop.create(flashSale({ stock: 999 }));
    expect(await shop.claimInBulk(sale, [])).toEqual([]);
    expect(await post(sale, claimsOf(1001))).toMatchObject(invalidAt('claims'));
    const results = await shop.claimInBulk(sale, claimsOf(1000));
    expect(results.map(({ order, code }) => order?.buyerId ?? code)).toEqual([
      ...pluck(claimsOf(999), 'buyerId'),
      'sold_out',
    ]);
  });

  test('is refused whole if one claim is malformed', async () => {
    const sale = await shop.create(flashSale());
    expect(await post(sale, [{ buyerId: 'ann' }, { sku: '42' }])).toMatchObject(invalidAt('claims.1.buyerId'));
    expect(await shop.stock(sale)).toMatchObject({ held: 0 });
  });

  test('stores, and can void, a thousand claims with the largest metadata, though it all needs escapes', async () => {
    const sale = await shop.create(flashSale({ stock: 1000 }));
    const metadata = { note: "'".repeat(4085) };
    const orders = await shop.winInBulk(sale, claimsOf(1000, { metadata }));
    expect(await shop.order(orders[999])).toMatchObject({ metadata });
    expect((await shop.void(sale, false)).body.items).toMatchObject([{ held: 0 }]);
    expect((await events.of(sale)).at(-1).data).toMatchObject({ state: 'cancelled', metadata });
  });
});
