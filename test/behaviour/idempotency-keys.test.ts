import { describe, expect, test } from 'vitest';
import { briefHolds, ended, flashSale, groupBuy, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { untilExpired } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

describe.concurrent('on a claim', () => {
  test.for([
    ['at once', 'held', () => {}],
    ['after payment', 'paid', (_, order) => shop.pay(order)],
    ['after a cancel', 'cancelled', (_, order) => shop.cancel(order)],
    ['after sell-out', 'held', (sale) => shop.changeStock(sale, -9)],
    ['in a pause', 'held', (sale) => shop.edit(sale, { paused: true })],
    ['after the end', 'held', (sale) => shop.edit(sale, ended())],
    ['after a void', 'cancelled', (sale) => shop.void(sale, false)],
    ['after losing eligibility', 'held', (sale) => shop.edit(sale, { audience: { id: 'nobody' }, shopOnly: true })],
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
