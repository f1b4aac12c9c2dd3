import { describe, expect, test } from 'vitest';
import { briefHolds, ended, flashSale, groupBuy, inSeconds, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { untilExpired, untilPast } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events, database } = useOnrush();

describe.concurrent('on a claim', () => {
  test.for([
    ['at once', 'held', () => {}],
    ['after payment', 'paid', (_, order) => shop.pay(order)],
    ['after a cancel', 'cancelled', (_, order) => shop.cancel(order)],
    ['after sell-out', 'held', (sale) => shop.changeStock(sale, -9)],
    ['in a pause', 'held', (sale) => shop.edit(sale, { paused: true })],
    ['after the end', 'held', (sale) => shop.edit(sale, ended())],
    ['after a void', 'cancelled', (sale) => shop.void(sale, false)],
    [
      'after losing eligibility',
      'held',
      async (sale) => shop.edit(sale, { audience: await shop.nobody(), shopOnly: true }),
    ],
    ['after a new price', 'held', (sale) => shop.patch(`/v1/campaigns/${sale.id}/items/42`, { price: 1 })],
    ['after a second item', 'held', (sale) => shop.post(`/v1/campaigns/${sale.id}/items`, twoItems[1])],
  ])('a repeat %s gives the order, now %s, with or without a limit', async ([, state, meanwhile]) => {
    for (const limits of [
      {},
      { perBuyerLimit: null, maxUnpaidHolds: null },
      { perBuyerLimit: null, maxUnpaidHolds: 1 },
    ]) {
      const sale = await shop.create(flashSale(limits));
      const [winner, key, body] = [buyer(), withKey(), { expectedAmount: 9900 }];
      const order = await winner.win(sale, body, key);
      await meanwhile(sale, order);
      const stock = await shop.stock(sale);
      expect(await bodyOf(winner.claim(sale, body, key))).toEqual({ ...(await winner.order(order)), state });
      expect(await shop.stock(sale)).toEqual(stock);
    }
  });

  test('a repeat after expiry gives the expired order, and takes no new unit', async () => {
    const sale = await shop.create(flashSale(briefHolds));
    const [winner, key] = [buyer(), withKey()];
    const order = await winner.win(sale, {}, key);
    await untilExpired(shop, order);
    expect(await bodyOf(winner.claim(sale, {}, key))).toMatchObject({ id: order.id, state: 'expired' });
    expect(await shop.stock(sale)).toMatchObject({ available: 10 });
  });

  test('a repeat opens no second team', async () => {
    const campaign = await shop.create(groupBuy({ perBuyerLimit: null }));
    const [leader, key] = [buyer(), withKey()];
    const order = await leader.win(campaign, {}, key);
    expect(await bodyOf(leader.claim(campaign, {}, key))).toEqual(order);
    expect(await leader.list(`/v1/campaigns/${campaign.id}/teams`)).toHaveLength(1);
  });

  test.for([{ sku: '43' }, { quantity: 2 }, { channel: 'app' }, { expectedAmount: 9900 }, { metadata: { a: 1 } }])(
    'the same key with %j is key_reused, even at the limit',
    async (difference) => {
      const sale = await shop.create(flashSale({ items: twoItems }));
      const [winner, key] = [buyer(), withKey()];
      await winner.win(sale, { sku: '42' }, key);
      expect(await outcomeOf(winner.claim(sale, { sku: '42', ...difference }, key))).toBe('key_reused');
    },
  );

  test('the order of fields, spacing and who sends it make no difference', async () => {
    const sale = await shop.create(flashSale());
    const key = withKey();
    const order = await buyer('ann').win(sale, { sku: '42', metadata: { a: 1, b: 2 } }, key);
    const again = '{ "metadata": { "b": 2, "a": 1 }, "buyerId": "ann", "sku": "42" }';
    expect(await bodyOf(shop.claim(sale, again, key))).toEqual(order);
  });

  test('a key belongs to one campaign and one buyer', async () => {
    const [one, other, key] = [await shop.create(flashSale()), await shop.create(flashSale()), withKey()];
    await buyer('ann').win(one, {}, key);
    expect(await buyer('bob').win(one, {}, key)).toMatchObject({ buyerId: 'bob' });
    expect(await buyer('ann').win(other, {}, key)).toMatchObject({ campaignId: other.id });
  });

  test('a refusal is not remembered', async () => {
    const sale = await shop.create(flashSale({ stock: 0 }));
    const [caller, key] = [buyer(), withKey()];
    expect(await outcomeOf(caller.claim(sale, {}, key))).toBe('sold_out');
    await shop.changeStock(sale, 1);
    expect(await outcomeOf(caller.claim(sale, { channel: 'app' }, key))).toBe(201);
  });

  test('a bulk claim that is repeated with a key in its header does not hold twice', async () => {
    const [sale, key] = [await shop.create(flashSale({ perBuyerLimit: null })), withKey()];
    const send = () => shop.post(`/v1/campaigns/${sale.id}/bulk-claims`, { claims: [{ buyerId: 'ann' }] }, key);
    await send();
    const stock = await shop.stock(sale);
    await send();
    expect(await shop.stock(sale)).toEqual(stock);
  });

  test.for(['', 'x'.repeat(129), 'a\tb', '\xff'])('the key %j is refused', async (key) => {
    const answer = await buyer().claim(await shop.create(flashSale()), {}, { 'idempotency-key': key });
    expect(answer).toMatchObject(invalidAt('Idempotency-Key'));
  });
});

describe.concurrent('on a creation', () => {
  const create = (campaign, key) => shop.post('/v1/campaigns', campaign, key);

  test.for([
    ['a sale with an id', flashSale()],
    ['a sale without one', flashSale({ id: undefined })],
    ['a packet without one', redPacket({ id: undefined })],
  ])('a repeat gives %s as it is now', async ([, definition]) => {
    const key = withKey();
    const campaign = await bodyOf(create(definition, key), 201);
    await buyer().win(campaign);
    const edited = await bodyOf(shop.edit(campaign, { title: 'Edited' }));
    expect(await bodyOf(create(definition, key))).toEqual(edited);
    expect(await events.causedBy(campaign, () => create(definition, key))).toEqual([]);
  });

  test.for([{ title: 'Other' }, { id: 'never-made' }, { id: undefined }, { stock: 11 }])(
    'the same key with %o is key_reused',
    async (difference) => {
      const { items, ...fields } = flashSale();
      const key = withKey();
      await bodyOf(create(flashSale(fields), key), 201);
      expect(await outcomeOf(create(flashSale({ ...fields, ...difference }), key))).toBe('key_reused');
      expect(await outcomeOf(shop.get('/v1/campaigns/never-made'))).toBe('not_found');
    },
  );

  test('a refusal is not remembered', async () => {
    const [taken, key] = [flashSale(), withKey()];
    await shop.create(taken);
    expect(await outcomeOf(create(taken, key))).toBe('already_exists');
    expect(await outcomeOf(create(redPacket({ total: 1 }), key))).toBe('invalid_request');
    expect(await outcomeOf(create(redPacket(), key))).toBe(201);
  });
});

describe.concurrent('on a stock change', () => {
  test('a repeat adds nothing, though its If-Match is old by then', async () => {
    const sale = await shop.create(flashSale());
    const headers = { ...withKey(), 'if-match': `"${sale.version}"` };
    await shop.changeStock(sale, 5, headers);
    await buyer().win(sale);
    expect((await bodyOf(shop.changeStock(sale, 5, headers))).items).toMatchObject([{ stock: 15, held: 1 }]);
    expect(await outcomeOf(shop.changeStock(sale, 6, headers))).toBe('key_reused');
  });

  test('a repeat is still answered after a void', async () => {
    const [sale, key] = [await shop.create(flashSale()), withKey()];
    await shop.changeStock(sale, -10, key);
    await shop.void(sale, false);
    expect(await bodyOf(shop.changeStock(sale, -10, key))).toMatchObject({ status: 'voided', items: [{ stock: 0 }] });
  });

  test('a key belongs to one campaign, and a refusal is not remembered', async () => {
    const key = withKey();
    for (const sale of [await shop.create(flashSale()), await shop.create(flashSale())]) {
      expect(await outcomeOf(shop.changeStock(sale, -11, key))).toBe('stock_in_use');
      expect((await bodyOf(shop.changeStock(sale, 1, key))).items).toMatchObject([{ stock: 11 }]);
    }
  });
});

test('a repeat finds its campaign after the end that it names', async () => {
  const [packet, key] = [redPacket({ endsAt: inSeconds(3) }), withKey()];
  await bodyOf(shop.post('/v1/campaigns', packet, key), 201);
  await untilPast(packet.endsAt);
  expect(await bodyOf(shop.post('/v1/campaigns', packet, key))).toMatchObject({ id: packet.id, status: 'ended' });
});

describe.concurrent('a key in quotation marks', () => {
  test.for([
    ['"cart-1"', 'cart-1', 200],
    ['cart-1', '"cart-1"', 200],
    ['"a\\"b\\\\c"', 'a"b\\c', 200],
    [`"${'k'.repeat(128)}"`, 'k'.repeat(128), 200],
    ['"cart-1', 'cart-1', 201],
    ['"a" "b"', 'a" "b', 201],
  ])('%s and then %s gives a claim %d', async ([first, second, status]) => {
    const [sale, winner] = [await shop.create(flashSale({ perBuyerLimit: null })), buyer()];
    await winner.win(sale, {}, withKey(first));
    expect(await outcomeOf(winner.claim(sale, {}, withKey(second)))).toBe(status);
  });

  test('must not be empty', async () => {
    expect(await shop.post('/v1/campaigns', flashSale(), withKey('""'))).toMatchObject(invalidAt('Idempotency-Key'));
  });

  test('is the bare one for a creation and a stock change', async () => {
    const definition = flashSale({ id: undefined });
    const sale = await bodyOf(shop.post('/v1/campaigns', definition, withKey('"new"')), 201);
    expect(await bodyOf(shop.post('/v1/campaigns', definition, withKey('new')))).toEqual(sale);
    for (const key of ['more', '"more"']) await bodyOf(shop.changeStock(sale, 5, withKey(key)));
    expect(await shop.stock(sale)).toMatchObject({ available: 15 });
  });

  const storeQuoted = (table: string, key: string) =>
    database.query(`UPDATE onrush_${table} SET idempotency_key = '"${key}"' WHERE idempotency_key = '${key}'`);

  test.for([2, null])('that is stored with them makes a claim safe, under the limit %s', async (perBuyerLimit) => {
    const [sale, winner] = [await shop.create(flashSale({ perBuyerLimit })), buyer()];
    const order = await winner.win(sale, {}, withKey(sale.id));
    await storeQuoted('orders', sale.id);
    expect(await bodyOf(winner.claim(sale, {}, withKey(`"${sale.id}"`)))).toEqual(order);
  });

  test('that is stored with them makes a stock change safe', async () => {
    const sale = await shop.create(flashSale());
    await bodyOf(shop.changeStock(sale, 5, withKey('delivery')));
    await storeQuoted('request_keys', 'delivery');
    await bodyOf(shop.changeStock(sale, 5, withKey('"delivery"')));
    expect(await shop.stock(sale)).toMatchObject({ available: 15 });
  });

  test('that is stored with them finds the campaign whose id was made from it', async () => {
    const definition = redPacket({ id: undefined });
    const packet = await bodyOf(shop.post('/v1/campaigns', definition, withKey('"\\"funding\\""')), 201);
    expect(await bodyOf(shop.post('/v1/campaigns', definition, withKey('"funding"')))).toEqual(packet);
  });
});
