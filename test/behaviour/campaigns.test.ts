import { beforeAll, describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, inSeconds, redPacket, scheduled, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { buyerIds, pluck, secondsBetween } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events } = useOnrush();

beforeAll(() => shop.nobody());

const addItem = ({ id }, item, headers?) => shop.post(`/v1/campaigns/${id}/items`, item, headers);
const editItem = ({ id }, changes, headers?) => shop.patch(`/v1/campaigns/${id}/items/42`, changes, headers);

const settings = {
  title: '秒杀 😀',
  description: 'Two\nlines',
  imageUrl: 'https://shop.example/runner.png',
  checkoutUrl: 'https://shop.example/checkout?order={orderId}',
  paused: true,
  listed: false,
  shopOnly: true,
  metadata: { team: 'shoes' },
  audience: { id: 'nobody', restricts: ['join'] },
  perBuyerLimit: null,
  maxUnpaidHolds: null,
  payWithinSeconds: 60,
  paymentGraceSeconds: 0,
  discount: { type: 'percent_off', percent: 10 },
  intake: 'queued',
};

describe.concurrent('creating a campaign', () => {
  test('fills in the defaults, and makes an id if none is given', async () => {
    const sale = await shop.create(flashSale({ id: undefined }));
    expect(sale).toMatchObject({
      id: expect.stringMatching(/^[\w-]{1,64}$/),
      status: 'live',
      paused: false,
      listed: true,
      shopOnly: false,
      perBuyerLimit: 1,
      maxUnpaidHolds: 3,
      payWithinSeconds: 900,
      paymentGraceSeconds: 30,
      intake: 'direct',
      items: [{ sku: '42', price: 9900, stock: 10, available: 10, held: 0, sold: 0 }],
    });
    expect(await shop.campaign(sale)).toEqual(sale);
  });

  test('keeps every field that is given', async () => {
    const items = [{ sku: '42', title: 'Size 42', price: 9900, listPrice: 19900, stock: 100 }];
    const definition = flashSale({ ...settings, id: 'x'.repeat(64), items });
    expect(await shop.campaign(await shop.create(definition))).toMatchObject(definition);
  });

  test('keeps a thousand items in the order given', async () => {
    const skus = buyerIds(1000, '😀'.repeat(100)).reverse();
    const sale = await shop.create(flashSale({ items: skus.map((sku) => ({ sku, price: 1, stock: 1 })) }));
    expect(pluck((await shop.campaign(sale)).items, 'sku')).toEqual(skus);
  });

  test.for(['JPY', 'KWD', 'CLF', 'XXX'])('takes the currency %s', async (currency) => {
    expect(await shop.create(flashSale({ currency }))).toMatchObject({ currency });
  });

  test('takes times without seconds', async () => {
    const sale = await shop.create(flashSale({ startsAt: '2020-06-18T20:00+08:00', endsAt: '2120-06-18T20:30Z' }));
    expect(sale).toMatchObject({ startsAt: '2020-06-18T12:00:00.000Z', endsAt: '2120-06-18T20:30:00.000Z' });
  });

  test('takes a group buy whose items together fill one team', async () => {
    expect(await outcomeOf(shop.post('/v1/campaigns', groupBuy({ teamSize: 5, items: twoItems })))).toBe(201);
  });

  test('refuses an id that is taken, and leaves its campaign alone', async () => {
    const sale = await shop.create(flashSale());
    expect(await outcomeOf(shop.post('/v1/campaigns', redPacket({ id: sale.id })))).toBe('already_exists');
    expect(await shop.campaign(sale)).toEqual(sale);
  });

  test.for([
    ...['kind', 'title', 'currency', 'startsAt', 'endsAt', 'items'].map((field) => [field, { [field]: undefined }]),
    ...['', 'a b', 'é', 'x'.repeat(65)].map((id) => ['id', { id }]),
    ['kind', { kind: 'auction' }],
    ['title', { title: '' }],
    ['title', { title: 'a\0' }],
    ...['yuan', 'RMB', 'NTD', 'USF'].map((currency) => ['currency', { currency }]),
    ['endsAt', { startsAt: '2020-01-01T00:00:00Z', endsAt: '2020-01-02T00:00:00Z' }],
    ...['2020-01-01T20:00', '2020-01-01T20Z', '2020-02-30T20:00Z'].map((startsAt) => ['startsAt', { startsAt }]),
    ['teamSize', { kind: 'group_buy', formWithinSeconds: 60, teamSize: 6, items: twoItems }],
    ['endsAt', { startsAt: '2030-01-01T08:00:00+08:00', endsAt: '2030-01-01T00:00:00Z' }],
    ['checkoutUrl', { checkoutUrl: 'javascript:alert(1)' }],
    ['items', { items: [] }],
    ['items.0.sku', { items: [{ price: 1, stock: 1 }] }],
    ['items.0.price', { items: [{ sku: 'a', stock: 1 }] }],
    ['items.0.stock', { items: [{ sku: 'a', price: 1 }] }],
    ['items.1.sku', { items: [twoItems[0], twoItems[0]] }],
    ...[19.99, -1, '9900', '9,90', 2 ** 53].map((price) => ['items.0.price', { price }]),
    ...[-1, 1.5].map((stock) => ['items.0.stock', { stock }]),
    ['perBuyerLimit', { perBuyerLimit: 0 }],
    ['payWithinSeconds', { payWithinSeconds: 0 }],
    ['paymentGraceSeconds', { paymentGraceSeconds: -1 }],
    ['teamSize', { teamSize: 3 }],
    ['teamSize', { kind: 'group_buy', formWithinSeconds: 60, teamSize: 1 }],
    ['formWithinSeconds', { kind: 'group_buy', teamSize: 2 }],
  ])('names %s as the fault in %j', async ([path, fields]) => {
    expect(await shop.post('/v1/campaigns', flashSale(fields))).toMatchObject(invalidAt(path));
  });
});

describe.concurrent('editing a campaign', () => {
  test('changes the settings given and no other, and raises the version', async () => {
    const sale = await shop.create(flashSale());
    const changes = { ...settings, ...scheduled() };
    const edited = await bodyOf(shop.edit(sale, changes));
    expect(edited).toEqual({ ...sale, ...changes, status: 'paused', version: sale.version + 1 });
    expect(await bodyOf(shop.edit(sale, { title: 'New' }))).toEqual({
      ...edited,
      title: 'New',
      version: sale.version + 2,
    });
  });

  test('clears an optional setting with null', async () => {
    const sale = await shop.create(flashSale(settings));
    const cleared = { description: null, imageUrl: null, metadata: null, audience: null, discount: null };
    await shop.edit(sale, cleared);
    expect(await shop.campaign(sale)).toMatchObject(cleared);
  });

  test('does not bring back stock that was sold since it was read, nor conflict with those sales', async () => {
    const sale = await shop.create(flashSale({ perBuyerLimit: null }));
    await shop.sell(sale, { quantity: 4 });
    const edited = await bodyOf(shop.edit(sale, { title: 'New' }, { 'if-match': `"${sale.version}"` }));
    expect(edited.items).toMatchObject([{ stock: 10, available: 6, sold: 4 }]);
  });

  test.for([
    ['items', flashSale, twoItems],
    ['kind', flashSale, 'group_buy'],
    ['currency', flashSale, 'USD'],
    ['id', flashSale, 'other'],
    ['title', flashSale, null],
    ['endsAt', flashSale, '2001-01-01T00:00:00Z'],
    ['formWithinSeconds', flashSale, 60],
    ['teamSize', groupBuy, 2],
    ...['total', 'shares', 'minShare', 'maxShare', 'perBuyerLimit'].map((field) => [field, redPacket, 2]),
  ])('refuses a wrong change of %s, and makes none of the others', async ([field, define, value]) => {
    const campaign = await shop.create(define());
    expect(await shop.edit(campaign, { paused: true, [field]: value })).toMatchObject(invalidAt(field));
    expect(await shop.campaign(campaign)).toEqual(campaign);
  });

  test('leaves orders their price and deadline, and gives the new ones to later orders', async () => {
    const sale = await shop.create(flashSale());
    const before = await buyer().win(sale);
    await editItem(sale, { price: 5000 });
    await shop.edit(sale, { payWithinSeconds: 60 });
    const after = await buyer().win(sale);
    expect(await shop.order(before)).toMatchObject(before);
    expect([after.amount, secondsBetween(after.createdAt, after.expiresAt)]).toEqual([5000, 60]);
    expect((await shop.pay(before)).body.outcome).toBe('paid');
  });

  test('can end it early, and open it again', async () => {
    const sale = await shop.create(flashSale());
    expect((await shop.edit(sale, ended())).body.status).toBe('ended');
    expect(await outcomeOf(buyer().claim(sale))).toBe('ended');
    expect((await shop.edit(sale, { endsAt: inSeconds(3600) })).body.status).toBe('live');
    expect(await outcomeOf(buyer().claim(sale))).toBe(201);
  });

  test('announces nothing if nothing changes', async () => {
    const sale = await shop.create(flashSale());
    expect(await events.causedBy(sale, () => bodyOf(shop.edit(sale, { title: sale.title })))).toEqual([]);
  });
});

describe.concurrent('If-Match', () => {
  test.for([
    ['an edit', (sale, headers) => shop.edit(sale, { title: 'Mine' }, headers)],
    ['a new item', (sale, headers) => addItem(sale, twoItems[1], headers)],
    ["an item's edit", (sale, headers) => editItem(sale, { price: 1 }, headers)],
    ['a stock change', (sale, headers) => shop.changeStock(sale, 1, headers)],
    ['a void', ({ id }, headers) => shop.post(`/v1/campaigns/${id}/void`, { refundPaid: false }, headers)],
  ])('stops %s that rests on an old version', async ([, change]) => {
    const sale = await shop.create(flashSale());
    const etag = async () => ({ 'if-match': (await shop.get(`/v1/campaigns/${sale.id}`)).headers.get('etag') });
    const old = await etag();
    const edited = await bodyOf(shop.edit(sale, { title: 'Theirs' }));
    expect((await change(sale, old)).body).toMatchObject({ code: 'version_conflict', version: edited.version });
    expect(await shop.campaign(sale)).toEqual(edited);
    expect((await change(sale, await etag())).body.version).toBe(edited.version + 1);
  });

  test.for([
    ['1', 200],
    ['W/"1"', 200],
    ['*', 200],
    ['"2"', 'version_conflict'],
    ['"0"', 'version_conflict'],
    ['latest', 'invalid_request'],
  ])('%s on version 1 gives %s', async ([tag, outcome]) => {
    const sale = await shop.create(flashSale());
    expect(await outcomeOf(shop.edit(sale, { title: 'New' }, { 'if-match': tag }))).toBe(outcome);
  });
});

describe.concurrent('items', () => {
  test('can be added to a sale that has sold out', async () => {
    const sale = await shop.create(flashSale({ stock: 0 }));
    expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
    expect((await bodyOf(addItem(sale, twoItems[1]), 201)).items).toMatchObject([{ sku: '42' }, twoItems[1]]);
    expect(await buyer().win(sale, { sku: '43' })).toMatchObject({ sku: '43', amount: 8800 });
  });

  test('cannot share a SKU', async () => {
    expect(await outcomeOf(addItem(await shop.create(flashSale()), twoItems[0]))).toBe('already_exists');
  });

  test('can change their title and prices, but not their stock or SKU', async () => {
    const sale = await shop.create(flashSale({ items: twoItems }));
    const changes = { title: 'Size 42', price: 1, listPrice: 2 };
    await editItem(sale, changes);
    expect(await editItem(sale, { stock: 99 })).toMatchObject(invalidAt('stock'));
    expect(await editItem(sale, { sku: '44' })).toMatchObject(invalidAt('sku'));
    expect((await shop.campaign(sale)).items).toEqual([{ ...sale.items[0], ...changes }, sale.items[1]]);
  });

  test('are not_found under another SKU', async () => {
    const sale = await shop.create(flashSale({ sku: 'other' }));
    expect([await outcomeOf(editItem(sale, {})), await outcomeOf(shop.changeStock(sale, 1))]).toEqual([
      'not_found',
      'not_found',
    ]);
  });

  test('do not belong to a red packet', async () => {
    const packet = await shop.create(redPacket());
    expect(await outcomeOf(addItem(packet, twoItems[0]))).toBe('invalid_request');
    expect(await outcomeOf(shop.changeStock(packet, 1))).toBe('invalid_request');
  });
});

describe.concurrent('a stock change', () => {
  test('puts a sold-out item back on sale at once', async () => {
    const sale = await shop.create(flashSale({ stock: 1 }));
    await buyer().win(sale);
    expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
    expect((await shop.changeStock(sale, 2)).body.items).toMatchObject([{ stock: 3, available: 2, held: 1 }]);
    expect(await outcomeOf(buyer().claim(sale))).toBe(201);
  });

  test('goes down to held + sold, and no further', async () => {
    const sale = await shop.create(flashSale());
    await buyer().win(sale);
    await shop.sell(sale);
    expect((await shop.changeStock(sale, -9)).body).toMatchObject({ code: 'stock_in_use', available: 8 });
    expect((await shop.changeStock(sale, -8)).body.items).toMatchObject([{ stock: 2, available: 0, held: 1, sold: 1 }]);
  });

  test('cannot pass the largest stock', async () => {
    expect(await shop.changeStock(await shop.create(flashSale({ stock: 1e9 })), 1)).toMatchObject(invalidAt('delta'));
  });
});

describe.concurrent('the clock', () => {
  test('opens a campaign at startsAt, and no refusal before then has used up stock', async () => {
    const sale = await shop.create(flashSale({ ...scheduled(), stock: 1 }));
    expect(await outcomeOf(buyer().claim(sale))).toBe('not_started');
    const { startsAt } = await bodyOf(shop.edit(sale, { startsAt: inSeconds(2) }));
    const { body } = await eventually(() => buyer().claim(sale), { outcome: 201 });
    expect(secondsBetween(startsAt, body.createdAt)).toBeGreaterThanOrEqual(0);
    expect(await shop.campaign(sale)).toMatchObject({ status: 'live' });
  });

  test('ends it at endsAt, and says so once', async () => {
    const sale = await shop.create(flashSale({ endsAt: inSeconds(2) }));
    await eventually(() => events.typesOf(sale), ['campaign.created', 'campaign.started', 'campaign.ended']);
    expect(await outcomeOf(buyer().claim(sale))).toBe('ended');
    expect(await events.causedBy(sale, () => shop.edit(sale, { title: 'Over' }))).toEqual(['campaign.updated']);
    expect(secondsBetween(sale.endsAt, (await events.of(sale))[2].timestamp)).toBeGreaterThanOrEqual(0);
  });
});
