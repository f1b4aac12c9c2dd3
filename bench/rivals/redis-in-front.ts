// Redis decides in a script, and the buyer is answered once RabbitMQ has confirmed a persistent message. Consumers
// store the orders later.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ChannelModel, connect } from 'amqplib';
import { Redis } from 'ioredis';
import { requiredVariable, serve } from './serve.js';
import { newOrder, type Order } from './tables.js';

export const queue = 'orders';

/** `consume` starts the consumers, which say how many orders they have stored. */
export async function serveFromRedis(
  consume: (broker: ChannelModel, onStored: (count: number) => void) => Promise<void>,
): Promise<void> {
  const redis = new Redis(requiredVariable('RIVAL_REDIS_URL'), { enableAutoPipelining: true });
  const preDeduct = String(await redis.script('LOAD', readFileSync(join(import.meta.dirname, 'pre-deduct.lua'))));

  // The broker slows a connection that publishes too fast, so acknowledgements travel on another.
  const connectToBroker = () => connect(requiredVariable('RIVAL_AMQP_URL'), { noDelay: true });
  const publisher = await (await connectToBroker()).createConfirmChannel();
  await publisher.assertQueue(queue, { durable: true });

  let backlog = 0;
  await consume(await connectToBroker(), (count) => {
    backlog -= count;
  });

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
}
