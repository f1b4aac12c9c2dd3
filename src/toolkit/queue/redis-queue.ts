import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { RedisConnection } from '../redis/redis-connection.js';
import type { Repeating } from '../repeat.js';
import { Handling } from './handling.js';
import { type DeadLetter, type Queue, QueueFull, type QueueOptions } from './queue.js';
import { consumeRedis } from './redis-consumer.js';
import { redisLayout } from './redis-layout.js';

type LetterRow = [id: string, body: string, attempts: number, error: string, failedAt: number];

/** So that no script holds the server up for long. */
const replaysPerCall = 1000;
const lettersPerCall = 20;

const toDeadLetter = ([id, body, attempts, error, failedAt]: LetterRow): DeadLetter => ({
  id,
  body,
  attempts,
  error,
  failedAt,
});

/**
 * Lists and leases, as durable as the server is set up to be. BullMQ would not do: it has no cap on a queue's length, and
 * does not close while Redis hangs.
 */
export function redisQueue(redis: RedisConnection, { name, maxLength, retryDelaysMs }: QueueOptions): Queue {
  const layout = redisLayout(redis, name);
  const publish = layout.script<0 | 1>('publish');
  const listDead = layout.script<LetterRow[]>('list-dead');
  const replay = layout.script<number>('replay');
  const reviseDead = layout.script<null>('revise-dead');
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

    listDead: async (limit) => (await listDead(limit, 0)).map(toDeadLetter),

    async reviseDead(revise) {
      // From the newest back, so that a letter which leaves meanwhile makes it pass over none.
      for (let end = await redis.run((client) => client.zcard(layout.dead)); end > 0; end -= lettersPerCall) {
        const letters = await listDead(lettersPerCall, Math.max(0, end - lettersPerCall));
        for (const letter of letters.map(toDeadLetter)) {
          const body = revise(letter);
          if (body !== letter.body) await reviseDead(letter.id, ...(body === null ? [] : [body]));
        }
      }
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
