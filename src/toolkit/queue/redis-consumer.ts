import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { RedisConnection } from '../redis/redis-connection.js';
import { type Repeating, repeat } from '../repeat.js';
import { type Handling, retryUntilDone } from './handling.js';
import type { RedisLayout } from './redis-layout.js';

/** A message goes to another consumer once its holder has been silent for this long. */
const leaseMs = 7000;
const renewEveryMs = 1500;

/** An idle consumer hears of a new message at once, and looks this often for retries and lapsed leases. */
const idleSeconds = 0.2;

const pauseAfterFailureMs = 100;

/** Consumes until stopped. It holds each message under a lease, which it renews while the handler runs. */
export function consumeRedis(redis: RedisConnection, layout: RedisLayout, handling: Handling): Repeating {
  const takeScript = layout.script<[id: string, body: string, attempts: number][]>('take');
  const settleScript = layout.script<null>('settle');
  const holder = randomUUID();
  // Objects, because a retry can come back before the answer to the call that scheduled it.
  const held = new Set<{ id: string }>();
  const take = (room: number) => takeScript(holder, room, leaseMs, ...Array.from(held, ({ id }) => id));

  const watcher = redis.openClient({ commandTimeout: 1000, socketTimeout: 3000 });
  // It keeps trying by itself. Until it is connected, the consumer polls.
  watcher.connect().catch(() => {});

  async function takeUntilFailure(stopping: AbortSignal): Promise<void> {
    setMaxListeners(0, stopping);
    while (!stopping.aborted) {
      const { room } = handling;
      if (room === 0) {
        await handling.untilOneEnds();
        continue;
      }
      const messages = await take(room);
      for (const [id, body, attempts] of messages) {
        const lease = { id };
        held.add(lease);
        handling.start(body, attempts, (verdict) =>
          retryUntilDone(() => settleScript(holder, id, JSON.stringify(verdict)), stopping).finally(() =>
            held.delete(lease),
          ),
        );
      }
      // Moving the head of a list onto itself changes nothing, and blocks while the list is empty.
      if (messages.length < room) await watcher.blmove(layout.ready, layout.ready, 'LEFT', 'LEFT', idleSeconds);
    }
  }

  // The breaker reports failures.
  const taking = repeat(pauseAfterFailureMs, takeUntilFailure, () => {});
  const renewing = repeat(
    renewEveryMs,
    async () => held.size > 0 && take(0),
    () => {},
  );
  return {
    async stop() {
      await Promise.all([taking.stop(), handling.stop()]);
      // The last call may have brought more messages, which are being given back.
      await handling.stop();
      watcher.disconnect();
      await renewing.stop();
    },
  };
}
