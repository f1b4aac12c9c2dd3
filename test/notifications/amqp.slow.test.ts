import { randomUUID } from 'node:crypto';
import { type ChannelModel, connect } from 'amqplib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { refuseOrdersOf } from '../faults/obstacles.js';
import { claimOnNewConnection } from '../faults/raw-claims.js';
import { clockReaches } from '../races/crowd.js';
import { flashSale, groupBuy, redPacket } from '../support/campaigns.js';
import { bodyOf, callersOf } from '../support/client.js';
import { claimsOf, idsOf, pluck } from '../support/entries.js';
import { EventFeed } from '../support/event-feed.js';
import { eventually, until } from '../support/eventually.js';
import { createFreshDatabase, type FreshDatabase } from '../support/fresh-database.js';
import { startProcess } from '../support/running-onrush.js';
import { type RabbitmqServer, startRabbitmq } from '../support/servers/rabbitmq.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { distinct, orderIdsIn, subscribe } from './receivers.js';

let broker: RabbitmqServer;
let connection: ChannelModel;
let database: FreshDatabase;
const server = {};
const { shop } = callersOf(server);
const events = new EventFeed(shop);

const start = async (url) => Object.assign(server, await startProcess(database.url, { env: { ONRUSH_AMQP_URL: url } }));

async function restartWith(url) {
  await server.terminate();
  await start(url);
}

async function connectAsShop() {
  connection = (await connect(broker.url)).on('error', () => {});
}

if (skipWithoutPackage('rabbitmq-server')) {
  beforeAll(async () => {
    [broker, database] = await Promise.all([startRabbitmq(), createFreshDatabase()]);
    await Promise.all([start(broker.url), connectAsShop()]);
  });
  afterAll(async () => {
    const { code, output } = await server.terminate();
    await Promise.all([broker.stop(), database.drop()]);
    expect(code, output).toBe(0);
  });
}

const openChannel = async () => (await connection.createChannel()).on('error', () => {});

/** It passes over repeats, as a shop must. */
async function consume(queue) {
  const messages = [];
  const arrive = (message) => {
    const event = JSON.parse(message.content);
    if (!messages.some((earlier) => earlier.event.id === event.id))
      messages.push({ ...message, event, arrivedAt: Date.now() });
  };
  await (await openChannel()).consume(queue, arrive, { noAck: true });
  const taken = () => pluck(messages, 'event');
  const untilTaken = (orders) =>
    until(() => expect(orderIdsIn(taken())).toEqual(expect.arrayContaining(idsOf(orders))));
  return { messages, taken, untilTaken };
}

/** Gives the name of a new queue on the exchange. */
async function bind(exchange, pattern = '#', headers = undefined) {
  const channel = await openChannel();
  const { queue } = await channel.assertQueue(randomUUID());
  await channel.bindQueue(queue, exchange, pattern, headers);
  return queue;
}

async function declareExchange(exchangeType = 'topic', options = {}) {
  const { exchange } = await (await openChannel()).assertExchange(randomUUID(), exchangeType, options);
  return { exchange, exchangeType };
}

/** A subscription, with a consumer of all that it publishes. */
async function listening(settings = {}) {
  const target = await declareExchange();
  const consumer = await consume(await bind(target.exchange));
  return { consumer, subscription: await subscribe(shop, { ...target, ...settings }) };
}

async function queuesOf({ id }) {
  const { stdout } = await broker.control('list_queues', 'name');
  return stdout.split('\n').filter((name) => name.includes(id));
}

const unroutable = { error: expect.stringContaining('No queue takes "order.held"'), state: 'retrying' };

describe.concurrent('AMQP subscriptions', () => {
  test.each([
    ['direct', 'order.paid', undefined, ['order.paid']],
    ['fanout', '', undefined, ['order.held', 'order.paid', 'order.confirmed']],
    ['topic', '*.confirmed', undefined, ['order.confirmed']],
    ['headers', '', { 'x-match': 'all', kind: 'flash_sale', type: 'order.held' }, ['order.held']],
  ])('a %s exchange routes events to a consumer', async (exchangeType, pattern, headers, types) => {
    const target = await declareExchange(exchangeType);
    const consumer = await consume(await bind(target.exchange, pattern, headers));
    const subscription = await subscribe(shop, target);
    await shop.sell(subscription.campaign);
    await subscription.untilCaughtUp();
    await until(() => expect(distinct(pluck(consumer.taken(), 'type'))).toEqual(types));
    expect(await subscription.failures()).toHaveLength(3 - types.length);
  });

  test.each([
    ['flash_sale', flashSale],
    ['group_buy', groupBuy],
    ['red_packet', redPacket],
  ])('each event of a %s is a persistent JSON message with headers', async (kind, define) => {
    const campaign = define();
    const { consumer } = await listening({ campaignIds: [campaign.id] });
    await shop.create(campaign);
    await shop.win(campaign, { buyerId: 'buyer' });
    await bodyOf(shop.void(campaign, true));
    await until(async () =>
      expect(consumer.messages).toMatchObject(
        (await events.of(campaign)).map((event) => ({
          event,
          fields: { routingKey: event.type },
          properties: {
            messageId: event.id,
            contentType: 'application/json',
            deliveryMode: 2,
            headers: { type: event.type, kind, campaign: campaign.id },
          },
        })),
      ),
    );
  });

  test('a backlog is published in the order of the feed', async () => {
    const campaigns = await Promise.all([1, 2, 3].map(() => shop.create(flashSale({ stock: 1000 }))));
    const { consumer, subscription } = await listening({ paused: true, campaignIds: idsOf(campaigns) });
    const orders = [];
    for (const campaign of campaigns) orders.push(...(await shop.winInBulk(campaign, claimsOf(400))));
    await subscription.edit({ paused: false });
    await until(() => expect(orderIdsIn(consumer.taken())).toEqual(idsOf(orders)));
  });

  test.each([
    ['is not durable', () => declareExchange('topic', { durable: false })],
    ['has arguments', () => declareExchange('topic', { alternateExchange: 'elsewhere' })],
    ['comes with the broker', async () => ({ exchange: 'amq.topic', exchangeType: 'topic' })],
  ])('an exchange that %s is taken as it is', async (_, declare) => {
    const target = await declare();
    const consumer = await consume(await bind(target.exchange));
    await consumer.untilTaken(await (await subscribe(shop, target)).hold());
  });

  test('a missing exchange is declared durable, and an unroutable event is kept until a queue takes it', async () => {
    const exchange = randomUUID();
    const subscription = await subscribe(shop, { exchange, exchangeType: 'topic' });
    const orders = await subscription.hold();
    await subscription.untilFailures([unroutable]);
    await (await openChannel()).assertExchange(exchange, 'topic', { durable: true });

    const consumer = await consume(await bind(exchange));
    await subscription.replay();
    await consumer.untilTaken(orders);
    await subscription.untilFailures([]);
  });

  test('an exchange of another type fails its own deliveries alone, until it is put right', async () => {
    const { exchange } = await declareExchange('fanout', { durable: false });
    await bind(exchange);
    const wrong = await subscribe(shop, { exchange, exchangeType: 'topic' });
    const orders = await wrong.hold(2);
    await wrong.untilFailures(Array(2).fill({ error: expect.stringContaining("inequivalent arg 'type'") }));
    const { consumer, subscription } = await listening();
    await consumer.untilTaken(await subscription.hold());
    expect(await subscription.failures()).toEqual([]);

    const channel = await openChannel();
    await channel.deleteExchange(exchange);
    await channel.assertExchange(exchange, 'topic');
    const mended = await consume(await bind(exchange));
    await wrong.replay();
    await mended.untilTaken(orders);
  });

  test('a transaction that rolls back publishes nothing', async () => {
    const { consumer, subscription } = await listening();
    const allow = await refuseOrdersOf(database, 'rolled-back', 'INSERT');
    expect(await claimOnNewConnection(server, subscription.campaign, [{ buyerId: 'rolled-back' }])).toEqual([500]);
    await allow();
    const orders = await subscription.hold();
    await consumer.untilTaken(orders);
    expect(orderIdsIn(consumer.taken())).toEqual(idsOf(orders));
  });

  test('delayed events come no sooner than the delay, in order and with the same properties', async () => {
    const { consumer, subscription } = await listening({ delaySeconds: 2 });
    const orders = await subscription.hold(50);
    await until(() => expect(orderIdsIn(consumer.taken())).toEqual(idsOf(orders)));
    const [{ event, arrivedAt, properties, fields }] = consumer.messages;
    expect(arrivedAt - Date.parse(event.timestamp)).toBeGreaterThanOrEqual(1990);
    expect(fields.routingKey).toBe('order.held');
    expect(properties).toMatchObject({ messageId: event.id, contentType: 'application/json', deliveryMode: 2 });
    expect(properties.headers).toEqual({ type: 'order.held', kind: 'flash_sale', campaign: subscription.campaign.id });
  });

  test('an unroutable delayed event is a failed delivery', async () => {
    const target = await declareExchange();
    const subscription = await subscribe(shop, { ...target, delaySeconds: 1 });
    const orders = await subscription.hold();
    await subscription.untilFailures([unroutable]);
    await (await consume(await bind(target.exchange))).untilTaken(orders);
    await subscription.untilFailures([]);
  });

  test('pausing and editing lose none of the events that are waiting', async () => {
    const { consumer, subscription } = await listening({ delaySeconds: 2 });
    const before = await subscription.hold(5);
    await subscription.untilCaughtUp();
    await subscription.edit({ paused: true });
    const meanwhile = await subscription.hold(5);
    await clockReaches(new Date().toISOString(), 2000);
    await subscription.edit({ paused: false });
    await subscription.edit({ description: 'Reminders' });
    await consumer.untilTaken([...before, ...meanwhile]);
  });

  test('the longest delay is accepted, and the queues go with their subscription', async () => {
    const { subscription } = await listening({ delaySeconds: 30 * 86_400 });
    await subscription.hold();
    await subscription.untilCaughtUp();
    expect(await subscription.failures()).toEqual([]);
    const queues = await queuesOf(subscription);
    expect(queues).toHaveLength(2);

    await bodyOf(shop.delete(subscription.path), 204);
    await eventually(() => database.query('SELECT id FROM onrush_left_queues'), []);
    for (const queue of queues) await expect((await openChannel()).checkQueue(queue)).rejects.toThrow('NOT_FOUND');
  });
});

describe('when something is restarted', () => {
  async function deleteSubscriptions() {
    for (const { id } of await shop.list('/v1/subscriptions'))
      await bodyOf(shop.delete(`/v1/subscriptions/${id}`), 204);
  }

  test('the events of 200 payments all arrive, though the broker crashes among them', async () => {
    await deleteSubscriptions();
    const target = await declareExchange();
    const queue = await bind(target.exchange);
    const subscription = await subscribe(shop, { ...target, types: ['order.paid'] });
    const later = await declareExchange();
    const laterQueue = await bind(later.exchange);
    await subscribe(shop, { ...later, types: ['order.held'], delaySeconds: 1 }, subscription.campaign);
    const orders = await subscription.hold(200);
    // A dead letter that falls due while the broker starts may be held back for minutes, so none is left waiting.
    await (await consume(laterQueue)).untilTaken(orders);
    const pay = (some) => Promise.all(some.map((order) => bodyOf(shop.pay(order))));
    await pay(orders.slice(0, 50));
    // The broker answers for a binding before it is on disk.
    await broker.control('eval', 'mnesia:sync_log().');

    await pay(orders.slice(50, 100));
    await Promise.all([pay(orders.slice(100, 150)), broker.halt()]);
    await pay(orders.slice(150));
    await broker.resume();
    await connectAsShop();
    await (await until(() => consume(queue))).untilTaken(orders);
    await (await consume(laterQueue)).untilTaken(await subscription.hold());
  }, 180_000);

  test('a worker with no broker says so, and the events arrive once it has one', async () => {
    const { consumer, subscription } = await listening();
    await restartWith(undefined);
    const orders = await subscription.hold();
    await subscription.untilFailures([{ error: expect.stringContaining('has no ONRUSH_AMQP_URL') }]);
    expect(server.output()).toContain(`Subscription ${subscription.id} cannot be served`);

    await restartWith(broker.url);
    await consumer.untilTaken([...orders, ...(await subscription.hold())]);
  });
});

describe.concurrent('as a user who may not configure the broker', () => {
  beforeAll(async () => {
    if (!broker) return;
    await broker.control('add_user', 'publisher', 'secret');
    await broker.control('set_permissions', 'publisher', '^$', '.*', '^$');
    await restartWith(broker.url.replace('guest:guest', 'publisher:secret'));
  });

  test('an exchange that exists works, and a missing one is a failed delivery', async () => {
    const { consumer, subscription } = await listening();
    await consumer.untilTaken(await subscription.hold());
    const missing = await subscribe(shop, { exchange: 'missing', exchangeType: 'topic' });
    await missing.hold();
    await missing.untilFailures([{ error: expect.stringContaining("no exchange 'missing'") }]);
  });

  test('a delayed event that cannot be put to wait is a failed delivery, and never comes early', async () => {
    const { consumer, subscription } = await listening({ delaySeconds: 3600 });
    await subscription.hold();
    await until(async () => expect((await subscription.failures())[0].attempts).toBeGreaterThan(1));
    expect(await subscription.failures()).toMatchObject([{ error: expect.stringContaining('ACCESS_REFUSED') }]);
    expect(consumer.messages).toEqual([]);
  });
});
