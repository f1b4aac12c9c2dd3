import { describe, expect, test } from 'vitest';
import { flashSale, redPacket } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous } = useOnrush();

const create = (campaign, headers?) => shop.post('/v1/campaigns', campaign, headers);

describe('times', () => {
  test.for([
    ['2027-06-18T20:00:00+08:00', '2027-06-18T12:00:00.000Z'],
    ['2027-06-18T20:00:00-05:30', '2027-06-19T01:30:00.000Z'],
    ['2027-06-18T20:00:00.123Z', '2027-06-18T20:00:00.123Z'],
    ['2027-06-18T20:00:00.123456789+00:00', '2027-06-18T20:00:00.123Z'],
    ['2040-02-29T00:00:00Z', '2040-02-29T00:00:00.000Z'],
  ])('%s is answered as %s', async ([startsAt, inUtc]) => {
    const sale = await shop.create(flashSale({ startsAt, endsAt: '2100-01-01T00:00:00Z' }));
    expect(await shop.campaign(sale)).toMatchObject({ startsAt: inUtc, endsAt: '2100-01-01T00:00:00.000Z' });
  });

  test.for(['2020-06-18T20:00:00', '2020-06-18', '2021-02-29T00:00:00Z', '2020-06-18T20:00:00+25:00', 'now', 1e12])(
    '%s is refused',
    async (time) => {
      expect(await create(flashSale({ startsAt: time }))).toMatchObject(invalidAt('startsAt'));
      expect(await shop.get('/v1/orders', { from: time })).toMatchObject(invalidAt('from'));
      expect(await shop.pay({ id: 'x', amount: 1 }, { paidAt: time })).toMatchObject(invalidAt('paidAt'));
    },
  );

  test('are true whatever the zones of the process and the database', async () => {
    const sale = await shop.create(flashSale());
    const before = Date.now();
    const { createdAt } = await buyer().win(sale);
    expect(Date.parse(createdAt)).toBeGreaterThanOrEqual(before - 1);
    expect(Date.parse(createdAt)).toBeLessThanOrEqual(Date.now() + 1);
  });
});

describe('unknown fields are refused', () => {
  test.for([
    ['POST', '/v1/campaigns', flashSale()],
    ['POST', '/v1/campaigns', redPacket()],
    ['PATCH', '/v1/campaigns/x', {}],
    ['POST', '/v1/campaigns/x/items', { sku: 'a', price: 1, stock: 1 }],
    ['PATCH', '/v1/campaigns/x/items/a', {}],
    ['POST', '/v1/campaigns/x/stock', { sku: 'a', delta: 1 }],
    ['POST', '/v1/campaigns/x/void', { refundPaid: true }],
    ['POST', '/v1/campaigns/x/claims', { buyerId: 'ann' }],
    ['POST', '/v1/campaigns/x/quote', { buyerId: 'ann' }],
    ['POST', '/v1/campaigns/x/bulk-claims', { claims: [] }],
    ['POST', '/v1/orders/x/pay', { reference: 'a', amount: 1 }],
    ['POST', '/v1/orders/x/cancel', {}],
    ['POST', '/v1/orders/x/refund', { restock: true }],
    ['POST', '/v1/orders/x/settle', { reference: 'a' }],
    ['POST', '/v1/refunds/x/complete', { reference: 'a' }],
    ['POST', '/v1/audiences/x/add', { buyerIds: [] }],
    ['PATCH', '/v1/settings', {}],
  ])('by %s %s', async ([method, path, body]) => {
    expect(await shop.send(method, path, { ...body, colour: 'red' })).toMatchObject(invalidAt('colour'));
  });

  test.for(['campaigns', 'orders', 'payments', 'refunds', 'events', 'audiences', 'audit'])(
    'in the query of /v1/%s',
    async (resource) => {
      expect(await shop.get(`/v1/${resource}`, { campaign_id: 'x' })).toMatchObject(invalidAt('campaign_id'));
    },
  );

  test('at any depth, along with every other fault', async () => {
    const items = [{ sku: 'a', price: -1, stock: 1, colour: 'red' }];
    const { errors } = await bodyOf(create(flashSale({ items, title: 7, audience: { id: 'a', size: 1 } })), 400);
    expect(pluck(errors, 'path').sort()).toEqual(['audience.size', 'items.0.colour', 'items.0.price', 'title']);
  });
});

describe('bodies', () => {
  test.for(['', '{', '[]', 'null', '7', '"text"', '{"__proto__":{"kind":"flash_sale"}}'])(
    '%j is an invalid request',
    async (body) => {
      expect(await outcomeOf(create(body))).toBe('invalid_request');
    },
  );

  test.for([
    ['application/json; charset=UTF-8', 201],
    ['text/plain', 'invalid_request'],
    ['application/x-www-form-urlencoded', 'invalid_request'],
  ])('Content-Type: %s gives %s', async ([type, outcome]) => {
    expect(await outcomeOf(create(flashSale(), { 'content-type': type }))).toBe(outcome);
  });

  test.for([undefined, '', '{}'])('a claim and a cancel may have the body %j', async (body) => {
    const { id } = await shop.create(flashSale());
    const caller = buyer();
    const order = await bodyOf(caller.post(`/v1/campaigns/${id}/claims`, body), 201);
    expect(await outcomeOf(caller.post(`/v1/orders/${order.id}/cancel`, body))).toBe(200);
  });

  test.for([
    ['/v1/campaigns', 1024],
    ['/v1/campaigns/x/claims', 16],
  ])('%s takes %d KiB at most', async ([path, kib]) => {
    expect(await outcomeOf(shop.post(path, '{}'.padEnd(kib * 1024)))).toBe('invalid_request');
    expect(await outcomeOf(shop.post(path, '{}'.padEnd(kib * 1024 + 1)))).toBe('too_large');
  });
});

describe('metadata', () => {
  test('comes back as it was given', async () => {
    const metadata = { '': null, 红包: ['😀', 1.5, { deep: true }], text: 'a\0\n"\\?\ud800', constructor: 1 };
    const sale = await shop.create(flashSale({ metadata }));
    const order = await buyer().win(sale, { metadata });
    expect(JSON.stringify((await shop.campaign(sale)).metadata)).toBe(JSON.stringify(metadata));
    expect(JSON.stringify((await shop.order(order)).metadata)).toBe(JSON.stringify(metadata));
  });

  test.for([
    ['too long', JSON.stringify({ note: '抢'.repeat(1400) })],
    ['too deep', `{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`],
    ['not an object', '[]'],
    ['it has a whole number too large to come back as it is', '{"orderNo":1541815603606036481}'],
  ])('is refused if %s', async ([, metadata]) => {
    expect(await buyer().claim({ id: 'x' }, `{"metadata":${metadata}}`)).toMatchObject(invalidAt('metadata'));
  });
});

describe('problems', () => {
  test('have the fields of RFC 9457, and a request id', async () => {
    const { body, headers } = await shop.get('/v1/campaigns/missing');
    expect(body).toEqual({ title: 'Not Found', status: 404, code: 'not_found', detail: expect.any(String) });
    expect(headers.get('x-request-id')).toMatch(/\w/);
  });

  test.for([
    ['GET', '/v1/nothing', 'not_found'],
    ['DELETE', '/v1/storefront', 'not_found'],
    ['GET', '/v1/storefront/a%20b', 'not_found'],
    ['GET', '/v1/storefront/%00', 'not_found'],
    ['GET', '/v1/storefront/%ff', 'invalid_request'],
    ['GET', '/v1/storefront?limit=1&limit=2', 'invalid_request'],
  ])('%s %s is answered with the problem %s', async ([method, path, code]) => {
    expect(await outcomeOf(anonymous.send(method, path))).toBe(code);
  });

  test('a header of 100 KB is answered with one', async () => {
    expect(await outcomeOf(anonymous.send('GET', '/healthz', undefined, { cookie: 'x'.repeat(100_000) }))).toBe(
      'too_large',
    );
  });

  test.for([
    ['PATCH', '/v1/campaigns/x', { title: 'a' }],
    ['POST', '/v1/campaigns/x/items', { sku: 'a', price: 1, stock: 1 }],
    ['PATCH', '/v1/campaigns/x/items/a', { price: 1 }],
    ['POST', '/v1/campaigns/x/stock', { sku: 'a', delta: 1 }],
    ['POST', '/v1/campaigns/x/void', { refundPaid: false }],
    ['POST', '/v1/campaigns/x/claims', { buyerId: 'ann' }],
    ['POST', '/v1/campaigns/x/quote', { buyerId: 'ann' }],
    ['POST', '/v1/campaigns/x/bulk-claims', { claims: [{ buyerId: 'ann' }] }],
    ['GET', '/v1/campaigns/x/teams'],
    ['GET', '/v1/teams/x'],
    ['GET', '/v1/orders/x'],
    ['POST', '/v1/orders/x/pay', { reference: 'a', amount: 1 }],
    ['POST', '/v1/orders/x/cancel'],
    ['POST', '/v1/orders/x/refund', { restock: false }],
    ['POST', '/v1/orders/x/settle', { reference: 'a' }],
    ['POST', '/v1/refunds/x/complete', { reference: 'a' }],
    ['GET', '/v1/audiences/x'],
    ['DELETE', '/v1/audiences/x'],
    ['POST', '/v1/audiences/x/add', { buyerIds: ['ann'] }],
    ['POST', '/v1/audiences/x/remove', { buyerIds: ['ann'] }],
  ])('%s %s is not_found when there is no x', async ([method, path, body]) => {
    expect(await outcomeOf(shop.send(method, path, body))).toBe('not_found');
  });
});
