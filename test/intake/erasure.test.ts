import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { deleteWithOrders, erase, tablesWith } from '../behaviour/whole-events.js';
import { inSeconds } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { eventually, until } from '../support/eventually.js';
import { startRedisCluster } from '../support/servers/redis-topologies.js';
import { secretsOf } from '../support/signed-tickets.js';
import { decided, queuedSale, ticketOf, untilTicket } from './claims.js';
import { messageOf, testOn, useServers } from './deployment.js';

const servers = useServers('redis');
const test = testOn(servers);

const readers = { string: ['GET'], hash: ['HGETALL'], list: ['LRANGE', 0, -1], zset: ['ZRANGE', 0, -1], none: ['GET'] };

/** The keys, of all that there are, that have one of the texts in their name or value. Only the last part of each is given. */
async function keysOn({ command }, texts: string[]) {
  const found = new Set();
  for (const key of await command('KEYS', '*')) {
    const [name, ...args] = readers[await command('TYPE', key)];
    const whole = `${key} ${await command(name, key, ...args)}`;
    if (texts.some((text) => whole.includes(text)))
      found.add(key.includes('{limits}') ? 'limits' : key.split(':').at(-1));
  }
  return [...found].sort();
}

const keysWith = (...texts: string[]) => keysOn(servers.redis, texts);

test('an erasure leaves nothing of a queued buyer in Redis or in any table', async ({ start, database, openQueue }) => {
  const [buyerId, secret] = [`[${randomUUID()}]*`, randomUUID()];
  const traces = [buyerId, Buffer.from(buyerId).toString('base64url'), secret];
  const { shop, buyer } = await start('api');
  const [sale, gone] = [await queuedSale(shop), await queuedSale(shop)];
  const { sign } = await secretsOf(database);
  const [own, alone, others] = [buyerId, buyerId, 'bob'].map((id) => sign(sale, id));
  const failing = await openQueue();
  failing.consume({ prefetch: 1, handle: () => Promise.reject(new Error('Failed')) });
  for (const tickets of [[own, others], [alone]]) await failing.publish(messageOf(tickets));
  await eventually(() => failing.count(), { dead: 2 });
  await failing.close();

  await start('worker');
  await bodyOf(shop.patch('/v1/settings', { buyerRate: { perSecond: 0.01, burst: 100 } }));
  const claim = (campaign, id = buyerId) =>
    ticketOf(buyer(id).claim(campaign, { metadata: { note: id === buyerId && secret } }, withKey()));
  const order = await decided(shop, await claim(sale));
  await bodyOf(shop.cancel(await decided(shop, await claim(sale, 'bob'))));
  await decided(shop, await claim(gone));
  await deleteWithOrders(shop, gone);
  const key = withKey();
  const pay = () => bodyOf(shop.pay(order, { reference: 'paid' }));
  const refund = () => bodyOf(shop.post(`/v1/orders/${order.id}/refund`, { restock: false, amount: 100 }, key));
  await pay();
  await bodyOf(shop.post(`/v1/refunds/${(await refund()).refund.id}/complete`, { reference: 'returned' }));
  await bodyOf(shop.edit(sale, { endsAt: inSeconds(-1) }));
  expect(await keysWith(...traces)).toEqual(['bodies', 'limits', 'notes']);
  expect(await tablesWith(database, ...traces)).toContain('refund_requests');

  expect(await bodyOf(erase(shop, buyerId))).toEqual({ orders: 1 });

  expect(await keysWith(...traces)).toEqual([]);
  expect(await keysWith('bob')).toEqual(['bodies', 'limits', 'notes']);
  expect(await shop.read('/v1/dead-letters')).toMatchObject({ data: [{ ticketIds: [others.id] }], total: 1 });

  // Repeats under the old id, and a second delivery of its message, change nothing.
  expect(await pay()).toMatchObject({ outcome: 'paid', replayed: true });
  expect(await refund()).toMatchObject({ id: expect.stringMatching(/\.erased$/), refundedAmount: 100 });
  await (await openQueue()).publish(messageOf([{ ...order, issuedAt: Date.parse(order.createdAt) }]));
  await until(async () => expect(await keysWith(...traces)).toEqual([]));
  expect(await tablesWith(database, ...traces)).toEqual([]);
});

test('on a Cluster, an erasure searches every node, and is not done while one is away', async ({
  start,
  onTestFinished,
}) => {
  const { url, nodes, stop } = await startRedisCluster();
  onTestFinished(stop);
  const buyerId = randomUUID();
  const onEachNode = (text: string) => Promise.all(nodes.map((node) => keysOn(node, [text])));
  const onrush = await start('all', { ONRUSH_REDIS_URL: url });
  const { shop, buyer } = onrush;
  await bodyOf(shop.patch('/v1/settings', { buyerRate: { perSecond: 0.01, burst: 100 } }));
  await decided(shop, await untilTicket(onrush, await queuedSale(shop, { stock: 1000 })));
  // The gates of these are on the three nodes, in order.
  for (const id of ['sale-2', 'sale-0', 'sale-1']) {
    const sale = await queuedSale(shop, { id });
    for (const one of [buyerId, 'bob'])
      await bodyOf(shop.cancel(await decided(shop, await ticketOf(buyer(one).claim(sale, {}, withKey())))));
    await bodyOf(shop.edit(sale, { endsAt: inSeconds(-1) }));
  }
  for (const keys of await onEachNode(buyerId)) expect(keys).toContain('notes');

  // It has neither the queue nor the rate limits, so only the search can miss it.
  const away = nodes[1];
  await away.command('SAVE');
  await away.halt();
  expect(await outcomeOf(erase(shop, buyerId))).toBe('unavailable');
  await away.resume();
  await until(() => bodyOf(erase(shop, buyerId)));

  expect(await onEachNode(buyerId)).toEqual([[], [], []]);
  for (const keys of await onEachNode('bob')) expect(keys).toContain('notes');
});

test('dead letters go after 30 days', async ({ start, openQueue, database }) => {
  await start('api');
  const failing = await openQueue();
  failing.consume({ prefetch: 1, handle: () => Promise.reject(new Error('Failed')) });
  for (const body of ['old', 'recent']) await failing.publish(body);
  await eventually(() => failing.count(), { dead: 2 });
  const { namespace } = await secretsOf(database);
  for (const { id, body } of await failing.listDead(2)) {
    const failedAt = Date.now() - (body === 'old' ? 31 : 29) * 86_400_000;
    await servers.redis.command('ZADD', `${namespace}:{queue:intake}:dead`, failedAt, id);
  }
  await start('worker');
  await eventually(() => failing.listDead(2), [{ body: 'recent' }]);
});
