import '../support/long-timeouts.js';
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MemoryLimiter } from '../../src/toolkit/limiter/memory-limiter.js';
import { RedisLimiter } from '../../src/toolkit/limiter/redis-limiter.js';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../src/toolkit/redis/redis-connection.js';
import { startProxy } from '../faults/proxy.js';
import { times } from '../races/crowd.js';
import { useRedis } from '../support/optional-redis.js';

const slowBucket = (burst) => ({ perSecond: 0.003, burst });
const longWindow = (limit) => ({ limit, windowSeconds: 3600 });
const countAllowed = (waits) => waits.filter((waitMs) => waitMs === 0).length;

function keepsTheContract(take) {
  test.each([
    ['bucket', slowBucket(7), 333_334],
    ['window', longWindow(7), 3_600_000],
  ])('a %s gives exactly its turns, to each key, and then says how long to wait', async (_, rate, longestMs) => {
    const key = randomUUID();
    const waits = await times(20, () => take(key, rate));
    expect(countAllowed(waits)).toBe(7);
    expect(waits.filter((ms) => ms > longestMs - 30_000 && ms <= longestMs)).toHaveLength(13);
    expect(await take(`${key}-other`, rate)).toBe(0);
  });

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

  test('all who ask at once share one script, which gives a whole burst', async () => {
    const limiter = new RedisLimiter(connection);
    await redis.server.command('config', 'resetstat');
    expect(countAllowed(await times(500, () => limiter.take('crowd', slowBucket(500))))).toBe(500);
    expect(await redis.server.command('info', 'commandstats')).toContain('cmdstat_time:calls=1,');
  });

  test.each([slowBucket(1), longWindow(1)])(
    'a count whose connection drops in mid-call still expires: %o',
    async (rate) => {
      const key = randomUUID();
      const proxy = await startProxy(redis.server.url);
      onTestFinished(proxy.close);
      const cutOff = await connect(proxy.url);
      onTestFinished(() => cutOff.close());
      void proxy.trap(key).then((link) => {
        link.deliverRequests();
        link.dropClient();
      });
      expect(await new RedisLimiter(cutOff).take(key, rate)).toBe(0);
      // Redis may get the call after its caller has given up.
      await expect.poll(() => redis.server.command('pttl', cutOff.key('limits', key))).toBeGreaterThan(0);
    },
  );
});
