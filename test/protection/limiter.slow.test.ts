import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MemoryLimiter } from '../../src/toolkit/limiter/memory-limiter.js';
import { RedisLimiter } from '../../src/toolkit/limiter/redis-limiter.js';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../src/toolkit/redis/redis-connection.js';
import { startProxy } from '../faults/proxy.js';
import { times } from '../races/crowd.js';
import { eventually } from '../support/eventually.js';
import { useRedis } from '../support/optional-redis.js';

const slowBucket = (burst) => ({ perSecond: 0.003, burst });
const longWindow = (limit) => ({ limit, windowSeconds: 3600 });
const countAllowed = (waits) => waits.filter((waitMs) => waitMs === 0).length;

/** A call that outlasts its time-out is let through, so counts are tried again, on a new key, after a stall. */
const onFreshKey = (count, expected) => eventually(() => count(randomUUID()), expected);

function keepsTheContract(take) {
  test.each([
    ['bucket', slowBucket(7), 333_334],
    ['window', longWindow(7), 3_600_000],
  ])('a %s gives exactly its turns, to each key, and then says how long to wait', (_, rate, longestMs) =>
    onFreshKey(
      async (key) => {
        const waits = await times(20, () => take(key, rate));
        const waitsRight = waits.every((ms) => ms === 0 || (ms > longestMs - 30_000 && ms <= longestMs));
        return { allowed: countAllowed(waits), waitsRight, other: await take(`${key}-other`, rate) };
      },
      { allowed: 7, waitsRight: true, other: 0 },
    ),
  );

  test.each([
    ['bucket', { perSecond: 2, burst: 1 }],
    ['window', { limit: 1, windowSeconds: 1 }],
  ])('a %s gives a turn again, however often it is asked meanwhile', async (_, rate) => {
    const key = randomUUID();
    await expect.poll(() => times(5, () => take(key, rate)).then(countAllowed)).toBe(0);
    await expect.poll(() => take(key, rate)).toBe(0);
  });
}

describe('in memory', () => {
  const limiter = new MemoryLimiter();
  keepsTheContract((key, rate) => limiter.take(key, rate));

  test.each([slowBucket(1), longWindow(1)])('a crowd pushes out the quiet, and never a flooder: %o', (rate) => {
    const crowded = new MemoryLimiter();
    const flood = [crowded.take('quiet', rate)];
    for (let place = 0; place < 150_000; place++) {
      crowded.take(`buyer-${place}`, rate);
      if (place % 1000 === 0) flood.push(crowded.take('flooder', rate));
    }
    expect(countAllowed(flood)).toBe(2);
    expect(crowded.take('quiet', rate)).toBe(0);
  });
});

describe('in Redis', () => {
  const redis = useRedis();
  let connection: RedisConnection;
  async function connect(url) {
    const opened = new RedisConnection(toRedisAddress(url), 'limiter-test');
    await opened.start();
    return opened;
  }
  if (redis.installed) {
    beforeAll(async () => {
      connection = await connect(redis.server.url);
    });
    afterAll(() => connection.close());
  }

  // Each call is a new process, so that it is Redis that counts.
  keepsTheContract((key, rate) => new RedisLimiter(connection).take(key, rate));

  test('all who ask at once share one script, which gives a whole burst', () =>
    onFreshKey(
      async (key) => {
        const limiter = new RedisLimiter(connection);
        await redis.server.command('config', 'resetstat');
        const waits = await times(500, () => limiter.take(key, slowBucket(500)));
        const statistics = String(await redis.server.command('info', 'commandstats'));
        return { allowed: countAllowed(waits), scripts: /cmdstat_time:calls=(\d+)/.exec(statistics)?.[1] };
      },
      { allowed: 500, scripts: '1' },
    ));

  test.each([slowBucket(1), longWindow(1)])('a count whose connection drops in mid-call still expires: %o', (rate) =>
    onFreshKey(
      async (key) => {
        const proxy = await startProxy(redis.server.url);
        const cutOff = await connect(proxy.url);
        void proxy.trap(key).then((link) => {
          link.deliverRequests();
          link.dropClient();
        });
        const waitMs = await new RedisLimiter(cutOff).take(key, rate);
        const expires = Number(await redis.server.command('pttl', cutOff.key('limits', key))) > 0;
        cutOff.close();
        proxy.close();
        return { waitMs, expires };
      },
      { waitMs: 0, expires: true },
    ),
  );
});
