// The shop's side of a subscription. Each reads every event, as a shop would, and notes when it first saw it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { connect } from 'amqplib';
import type { Event } from '../src/protocol/events.js';
import { loopback } from '../test/support/servers/free-port.js';
import { callAsShop } from './shop.js';
import type { Run } from './trial.js';
import { until } from './until.js';

export type Way = 'webhook batches' | 'single webhooks' | 'AMQP';

export interface Subscriber {
  /** By `performance.now()`, for each order that it has heard of. */
  heardAtMs: Map<string, number>;
  hasHeardOf(orders: number): Promise<void>;
  resume(): Promise<unknown>;
  close(): Promise<void>;
}

interface Receiver {
  settings: object;
  close(): unknown;
}

export async function receiveWebhooks(batchSize: number | null, take: (event: Event) => void): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Event | { events: Event[] };
    for (const event of 'events' in body ? body.events : [body]) take(event);
    response.writeHead(204).end();
  });
  await once(server.listen(0, loopback), 'listening');
  const url = `http://${loopback}:${(server.address() as AddressInfo).port}/`;
  return { settings: { transport: 'webhook', url, batchSize }, close: () => server.close().closeAllConnections() };
}

/** A durable queue, whose messages are acknowledged. */
async function consume({ servers, campaignId }: Run, take: (event: Event) => void): Promise<Receiver> {
  const connection = await connect(servers.rabbitmq as string);
  const channel = await connection.createChannel();
  await channel.assertExchange(campaignId, 'topic');
  await channel.assertQueue(campaignId);
  await channel.bindQueue(campaignId, campaignId, '#');
  await channel.prefetch(1000);
  let acknowledging: NodeJS.Immediate | undefined;
  await channel.consume(campaignId, (message) => {
    if (!message) return;
    take(JSON.parse(String(message.content)));
    clearImmediate(acknowledging);
    acknowledging = setImmediate(() => channel.ack(message, true));
  });
  return {
    settings: { transport: 'amqp', exchange: campaignId, exchangeType: 'topic' },
    close: () => connection.close(),
  };
}

export async function subscribe(run: Run, way: Way, paused = false): Promise<Subscriber> {
  const heardAtMs = new Map<string, number>();
  const take = ({ type, data }: Event): void => {
    if (type === 'order.held' && !heardAtMs.has(data.id)) heardAtMs.set(data.id, performance.now());
  };
  const receiver = await (way === 'AMQP'
    ? consume(run, take)
    : receiveWebhooks(way === 'webhook batches' ? 1000 : null, take));
  const { id } = await callAsShop<{ id: string }>(run.url, 'POST', '/v1/subscriptions', {
    ...receiver.settings,
    paused,
  });
  const path = `/v1/subscriptions/${id}`;
  return {
    heardAtMs,
    hasHeardOf: (orders) => until(`the subscriber had heard of ${orders} orders`, () => heardAtMs.size >= orders),
    resume: () => callAsShop(run.url, 'PATCH', path, { paused: false }),
    async close() {
      await callAsShop(run.url, 'DELETE', path);
      await receiver.close();
    },
  };
}
