// The races of the cache, in an order that the test chooses. Two caches on one Redis stand for two processes.
import '../support/long-timeouts.js';
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FreshCache } from '../../src/toolkit/cache/fresh-cache.js';
import { SharedReadings } from '../../src/toolkit/cache/shared-readings.js';
import { redisLocks } from '../../src/toolkit/lock/redis-locks.js';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../src/toolkit/redis/redis-connection.js';
import { times } from '../races/crowd.js';
import { startRedis } from '../support/servers/redis.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

let [server, redis] = [];

if (skipWithoutPackage('redis-server')) {
  beforeAll(async () => {
    server = await startRedis();
    redis = new RedisConnection(toRedisAddress(server.url), 'test');
    await redis.start();
  });
  afterAll(() => {
    redis.close();
    return server.stop();
  });
}

const hourMs = 3_600_000;

/** A cache that has waited long for another's read makes its own. With these it waits as long as the test takes. */
function patientLocks(connection) {
  const locks = redisLocks(connection);
  return { acquire: (name, attempt) => locks.acquire(name, { ...attempt, waitMs: Number.POSITIVE_INFINITY }) };
}

/** A source that counts its reads, and whose next read can be held up after it has seen the value. */
function setUp(onRedis: boolean, locks = redisLocks) {
  const key = randomUUID();
  const world = { now: 0, value: 'old', reads: 0, held: undefined };
  const source = {
    key,
    group: key,
    async read() {
      const { value, held } = world;
      world.reads++;
      world.held = undefined;
      await held;
      return value;
    },
  };
  const open = () =>
    new FreshCache({
      now: () => world.now,
      maxSize: 1000,
      sizeOf: () => 1,
      shared: onRedis ? new SharedReadings(redis, locks(redis), () => hourMs) : undefined,
    });
  function holdNextRead() {
    let release = () => {};
    world.held = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }
  return { world, source, open, holdNextRead, valueIn: async (cache) => (await cache.get(source)).value };
}

const isLocked = async ({ key }) => (await server.command('exists', redis.key(`cache:${key}`, 'lock'))) === 1;

describe.for([
  ['in one process', false],
  ['with Redis', true],
])('a cache %s', ([, onRedis]) => {
  test('serves a key that is due while it is read again, once', async () => {
    const { world, source, open, holdNextRead, valueIn } = setUp(onRedis, patientLocks);
    const caches = onRedis ? [open(), open()] : [open()];
    const crowd = () => times(50, (place) => valueIn(caches[place % caches.length]));
    await crowd();
    expect(world.reads).toBe(1);

    Object.assign(world, { now: 800, value: 'new' });
    const release = holdNextRead();
    // No promise: nobody waits.
    for (const cache of caches) expect(cache.get(source)).toMatchObject({ value: 'old' });
    await expect.poll(() => world.reads, { interval: 5 }).toBe(2);
    expect(await crowd()).toEqual(Array(50).fill('old'));
    release();
    await expect.poll(crowd).toEqual(Array(50).fill('new'));
    expect(world.reads).toBe(2);
  });

  test('does not let a slow reader put an old version back', async () => {
    const { world, source, open, holdNextRead, valueIn } = setUp(onRedis);
    const cache = open();
    const release = holdNextRead();
    const slow = cache.get(source);
    await expect.poll(() => world.reads).toBe(1);
    expect(await isLocked(source)).toBe(onRedis);
    world.value = 'new';
    cache.invalidate(source.group);
    expect(await valueIn(cache)).toBe('new');
    release();
    await slow;
    // The lock is given back once Redis has answered the attempt to store.
    await expect.poll(() => isLocked(source)).toBe(false);
    expect(await valueIn(cache)).toBe('new');
    expect(await valueIn(open())).toBe('new');
    expect(world.reads).toBe(onRedis ? 2 : 3);
  });

  test('does not fall back on what it was told to forget', async () => {
    const { source, open } = setUp(onRedis);
    const cache = open();
    await cache.get(source);
    cache.invalidate(source.group);
    cache.forget(source);
    await expect(cache.get({ ...source, read: () => Promise.reject(new Error('away')) })).rejects.toThrow('away');
  });

  test('gives the last reading when the source fails, unless that is no fallback', async () => {
    const { world, source, open } = setUp(onRedis);
    const cache = open();
    await cache.get(source);
    world.now = 60_000;
    const failing = { ...source, read: () => Promise.reject(new Error('Away')) };
    await expect(cache.get({ ...failing, isFallback: () => false })).rejects.toThrow('Away');
    expect(await cache.get(failing)).toMatchObject({ value: 'old', readAt: 0 });
  });
});

test('keys that were read together fall due apart', async () => {
  const { world, source, open } = setUp(false);
  const cache = open();
  const askForAll = () => times(200, (place) => cache.get({ ...source, key: `${place}` }));
  await askForAll();
  Object.assign(world, { now: 500, reads: 0 });
  await askForAll();
  expect(world.reads).toBeGreaterThan(40);
  expect(world.reads).toBeLessThan(160);
});

test('keys that were stored together leave Redis apart', async () => {
  const { source, open } = setUp(true);
  const cache = open();
  await times(30, (place) => cache.get({ ...source, key: `${place}` }));
  const stored = () => server.command('keys', `*${source.group}*:reading:*`);
  await expect.poll(stored).toHaveLength(30);
  const lifetimes = await Promise.all((await stored()).map((key) => server.command('pttl', key)));
  expect(Math.max(...lifetimes) - Math.min(...lifetimes)).toBeGreaterThan(hourMs / 6);
});
