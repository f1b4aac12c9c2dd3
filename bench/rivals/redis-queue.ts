// Redis decides in a script, the buyer is answered once RabbitMQ has confirmed a persistent message, and consumers
// store the orders later, one insert each.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'amqplib';
import { Redis } from 'ioredis';
import { requiredVariable, serve } from './serve.js';
import { createTables, insertOrder, newOrder, type Order } from './tables.js';

const queue = 'orders';
const consumers = 10;

const sql = await createTables();
const redis = new Redis(requiredVariable('RIVAL_REDIS_URL'), { enableAutoPipelining: true });
const preDeduct = String(await redis.script('LOAD', readFileSync(join(import.meta.dirname, 'pre-deduct.lua'))));

// The broker slows a connection that publishes too fast, so acknowledgements travel on another.
const connectToBroker = () => connect(requiredVariable('RIVAL_AMQP_URL'), { noDelay: true });
const publisher = await (await connectToBroker()).createConfirmChannel();
const consuming = await connectToBroker();
await publisher.assertQueue(queue, { durable: true });

let backlog = 0;

for (let count = 0; count < consumers; count++) {
  const channel = await consuming.createChannel();
  await channel.prefetch(1);
  await channel.consume(queue, async (message) => {
    if (!message) return;
    await insertOrder(sql.execute, JSON.parse(message.content.toString()));
    channel.ack(message);
    backlog--;
  });
}

const publish = (order: Order) =>
  new Promise<void>((resolve, reject) => {
    backlog++;
    publisher.sendToQueue(queue, Buffer.from(JSON.stringify(order)), { persistent: true }, (error) =>
      error ? reject(error) : resolve(),
    );
  });

await serve({
  winStatus: 202,
  createCampaign: (id, stock) => redis.set(`{${id}}:stock`, stock),
  async claim(campaignId, buyerId) {
    const taken = await redis.evalsha(preDeduct, 2, `{${campaignId}}:stock`, `{${campaignId}}:winners`, buyerId);
    if (taken !== 1) return undefined;
    const order = newOrder(campaignId, buyerId);
    await publish(order);
    return order;
  },
  async drained() {
    while (backlog > 0) await sleep(5);
  },
});
