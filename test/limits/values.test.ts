// The numbers are written out from the manual, so that the server's own are under test.
import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { times } from '../races/crowd.js';
import { flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { buyerIds, claimsOf } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';

const { shop, servers, database } = useOnrush();

const create = (campaign) => shop.post('/v1/campaigns', campaign);
const sale = (fields) => create(flashSale(fields));
const claim = async (fields) =>
  shop.claim(await shop.create(flashSale({ stock: 20_000, perBuyerLimit: null })), { buyerId: 'ann', ...fields });
const letters = (count: number) => 'x'.repeat(count);
const nested = (depth: number) => (depth === 0 ? 1 : { a: nested(depth - 1) });
const items = (count: number) => buyerIds(count).map((sku) => ({ sku, price: 1, stock: 1 }));
const names = (count: number) => Array.from({ length: count }, (_, place) => `name${place}`);
const waves = (count: number) =>
  names(count).map((_, place) => ({ startsAt: inSeconds(10 * place), endsAt: inSeconds(10 * place + 5) }));
const year = 366 * 86_400;

// It is paused, so nothing is ever sent.
const webhook = { transport: 'webhook', url: 'http://127.0.0.1/', paused: true };
const subscribe = (fields) => shop.post('/v1/subscriptions', { ...webhook, ...fields });

async function addToAudience(count: number) {
  await bodyOf(shop.put('/v1/audiences/list', { buyerIds: [] }));
  return shop.post('/v1/audiences/list/add', { buyerIds: buyerIds(count) });
}

test.for([
  ['id', 64, (n) => sale({ id: letters(n) })],
  ['buyerId', 128, (n) => claim({ buyerId: '😀'.repeat(n) })],
  ['channel', 128, (n) => claim({ channel: letters(n) })],
  ['title', 200, (n) => sale({ title: letters(n) })],
  ['description', 5000, (n) => sale({ description: letters(n) })],
  ['imageUrl', 2000, (n) => sale({ imageUrl: 'https://shop.example/'.padEnd(n, 'x') })],
  ['metadata', 4096, (n) => claim({ metadata: { a: letters(n - '{"a":""}'.length) } })],
  ['metadata', 8, (n) => claim({ metadata: nested(n) })],
  ['metadata', 2 ** 53 - 1, (n) => claim({ metadata: { n } })],
  ['items', 1000, (n) => sale({ items: items(n) })],
  ['waves', 200, (n) => sale({ waves: waves(n) })],
  ['limitBy', 4, (n) => sale({ limitBy: names(n) })],
  ['identities', 16, (n) => claim({ identities: Object.fromEntries(names(n).map((name) => [name, 'a'])) })],
  ['items.0.price', 1e11, (price) => sale({ price })],
  ['total', 1e11, (total) => create(redPacket({ total }))],
  ['items.0.stock', 1e9, (stock) => sale({ stock })],
  ['delta', 1e9, async (n) => shop.changeStock(await shop.create(flashSale({ stock: 1 })), n - 1), 200],
  ['shares', 1e9, (shares) => create(redPacket({ total: 1e11, shares }))],
  ['quantity', 10_000, (quantity) => claim({ quantity })],
  ['perBuyerLimit', 10_000, (perBuyerLimit) => sale({ perBuyerLimit })],
  ['maxUnpaidHolds', 10_000, (maxUnpaidHolds) => sale({ maxUnpaidHolds })],
  ['teamSize', 1000, (teamSize) => create(groupBuy({ teamSize, stock: 2000 }))],
  ['payWithinSeconds', year, (payWithinSeconds) => sale({ payWithinSeconds })],
  ['paymentGraceSeconds', year, (paymentGraceSeconds) => sale({ paymentGraceSeconds })],
  ['formWithinSeconds', year, (formWithinSeconds) => create(groupBuy({ formWithinSeconds }))],
  ['endsAt', 4999, (n) => sale({ endsAt: `${n}-01-01T00:00:00Z` })],
  [
    'claims',
    1000,
    async (n) => shop.post(`/v1/campaigns/${(await shop.create(flashSale())).id}/bulk-claims`, { claims: claimsOf(n) }),
    200,
  ],
  ['buyerIds', 10_000, addToAudience, 200],
  ['blockedChannels', 1000, (n) => shop.patch('/v1/settings', { blockedChannels: buyerIds(n) }), 200],
  ['limit', 1000, (limit) => shop.get('/v1/refunds', { limit }), 200],
  ['campaignIds', 1000, (n) => subscribe({ campaignIds: buyerIds(n) })],
  ['batchSize', 1000, (batchSize) => subscribe({ batchSize })],
  ['concurrency', 256, (concurrency) => subscribe({ concurrency })],
  ['timeoutSeconds', 60, (timeoutSeconds) => subscribe({ timeoutSeconds })],
])('%s takes %d, and no more', async ([field, most, send, status = 201]) => {
  expect(await outcomeOf(send(most))).toBe(status);
  expect(await send(most + 1)).toMatchObject(invalidAt(field));
});

test('a time is in 1970 or later', async () => {
  expect(await outcomeOf(sale({ startsAt: '1970-01-01T00:00:00Z' }))).toBe(201);
  expect(await sale({ startsAt: '1969-12-31T23:59:59.999Z' })).toMatchObject(invalidAt('startsAt'));
});

test('a delay is 30 days at most', async () => {
  const amqp = { transport: 'amqp', exchange: 'shop', exchangeType: 'topic' };
  const faultsWith = async (delaySeconds) =>
    (await shop.post('/v1/subscriptions', { ...amqp, delaySeconds })).body.errors;
  expect(await faultsWith(30 * 86_400 + 1)).toMatchObject([{ path: 'delaySeconds' }]);
  expect(await faultsWith(30 * 86_400)).not.toMatchObject([{ path: 'delaySeconds' }]);
});

/** Announces a body and sends none of it. */
async function statusForLength(method: string, path: string, length: number): Promise<number> {
  const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json', 'content-length': length };
  const call = request(servers[0].url + path, { method, headers: { ...headers, 'x-onrush-csrf': '1' } });
  call.flushHeaders();
  const [{ statusCode }] = await once(call, 'response');
  call.on('error', () => {}).destroy();
  return statusCode;
}

test.for([
  ...['claims', 'claims/pass', 'quote', 'challenges', 'passes'].map((call) => [`/v1/campaigns/x/${call}`, 16]),
  ['/v1/orders/x/cancel', 16],
  ['/v1/session', 16],
  ['/v1/campaigns', 1024],
  ...['campaigns/x/bulk-claims', 'audiences/x/add', 'audiences/x/remove'].map((call) => [`/v1/${call}`, 8192]),
])('%s takes a body of %d KiB, and refuses a longer one unread', async ([path, kib]) => {
  expect(await outcomeOf(shop.post(path, '[]'.padEnd(kib * 1024), { 'x-onrush-csrf': '1' }))).toBe('invalid_request');
  expect(await statusForLength('POST', path, kib * 1024 + 1)).toBe(413);
});

test('an audience of over 512 MiB is refused unread', async () => {
  expect(await statusForLength('PUT', '/v1/audiences/x', 512 * 1024 * 1024 + 1)).toBe(413);
});

test.for([
  [15_000, 200],
  [17_000, 'too_large'],
])('headers of %d bytes give %s', async ([length, outcome]) => {
  expect(await outcomeOf(shop.send('GET', '/healthz', undefined, { cookie: letters(length) }))).toBe(outcome);
});

/** Makes one, and copies its row until only five more fit, which is far quicker than asking for each. */
test.for([
  ['subscriptions', 100, () => webhook],
  ['keys', 200, () => ({ name: 'key', scopes: ['read'] })],
  ['operators', 1000, (name) => ({ name, role: 'viewer' })],
])('there may be no more %s than %d, even if the last are made at once', async ([name, most, bodyFor]) => {
  const [path, table] = [`/v1/${name}`, `onrush_${name}`];
  await bodyOf(shop.post(path, bodyFor('first')), 201);
  const rows = await database.query(`SELECT * FROM ${table}`);
  const cells = Object.keys(rows[0]).map((column) => (/^(id|name)$/.test(column) ? `${column} || n` : column));
  await database.query(
    `WITH RECURSIVE copies(n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < ${most - 5 - rows.length})
     INSERT INTO ${table} SELECT ${cells} FROM (SELECT * FROM ${table} LIMIT 1), copies`,
  );
  const outcomes = await times(10, (place) => outcomeOf(shop.post(path, bodyFor(`last-${place}`))));
  expect(outcomes.sort()).toEqual([...Array(5).fill(201), ...Array(5).fill('too_large')]);
});
