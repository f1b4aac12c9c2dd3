import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { RedisConnection } from '../redis/redis-connection.js';
import type { Repeating } from '../repeat.js';
import { Handling } from './handling.js';
import { type Queue, QueueFull, type QueueOptions } from './queue.js';
import { consumeRedis } from './redis-consumer.js';
import { redisLayout } from './redis-layout.js';

type LetterRow = [id: string, body: string, attempts: number, error: string, failedAt: number];

/** So that no script holds the server up for long. */
const replaysPerCall = 1000;

/** As durable as the server is set up to be. */
export function redisQueue(redis: RedisConnection, { name, maxLength, retryDelaysMs }: QueueOptions): Queue {
  const layout = redisLayout(redis, name);
  const publish = layout.script<0 | 1>('publish');
  const listDead = layout.script<LetterRow[]>('list-dead');
  const replay = layout.script<number>('replay');
  let consuming: Repeating | undefined;

  return {
    dependency: redis.dependency,

    async publish(body) {
      if (!(await publish(randomUUID(), body, maxLength))) throw new QueueFull(`The queue ${name} is full.`);
    },

    consume(consumer) {
      assert(!consuming, 'A queue has one consumer at most.');
      consuming = consumeRedis(redis, layout, new Handling(consumer, retryDelaysMs));
    },

    async count() {
      const [ready, dead] = await redis.run((client) =>
        Promise.all([client.llen(layout.ready), client.zcard(layout.dead)]),
      );
      return { ready, dead };
    },

    async listDead(limit) {
      const rows = await listDead(limit);
      return rows.map(([id, body, attempts, error, failedAt]) => ({ id, body, attempts, error, failedAt }));
    },

    async replayDead(ids) {
      const wanted = ids ?? (await redis.run((client) => client.zrangebyscore(layout.dead, '-inf', '+inf')));
      let replayed = 0;
      for (let start = 0; start < wanted.length; start += replaysPerCall)
        replayed += await replay(maxLength, ...wanted.slice(start, start + replaysPerCall));
      return replayed;
    },

    close: async () => consuming?.stop(),
  };
}
