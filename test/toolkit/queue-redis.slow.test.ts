import { withUsualTimeouts } from '../support/timeouts.js';
import '../support/long-timeouts.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type RedisServer, startRedis } from '../support/servers/redis.js';
import { startRedisCluster, startRedisSentinel } from '../support/servers/redis-topologies.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { describeOutages, describeQueue } from './queue-contract.js';
import { collect, freshQueue, numbered, until } from './queue-support.js';

let single: RedisServer;
let cluster: Awaited<ReturnType<typeof startRedisCluster>>;
let sentinel: Awaited<ReturnType<typeof startRedisSentinel>>;

if (skipWithoutPackage('redis-server')) {
  beforeAll(async () => {
    const startDurable = () => startRedis({ args: () => ['--appendonly', 'yes', '--appendfsync', 'no'] });
    [single, cluster, sentinel] = await Promise.all([startDurable(), startRedisCluster(), startRedisSentinel()]);
  });
  afterAll(() => Promise.all([single, cluster, sentinel].map((server) => server?.stop())));
}

describeQueue('on one Redis', () => single.url);
describeQueue('on a Redis Cluster', () => cluster.url);

describe.concurrent('under Sentinel', () => {
  test('a consumer follows a failover', async (context) => {
    const queue = await freshQueue(sentinel.url, context, { retryDelaysMs: [10] }).join();
    const tries = collect(queue, async () => expect(tries.length).toBeGreaterThan(1));
    await queue.publish('before');
    await until(() => expect(tries).toEqual(['before', 'before']));
    await sentinel.master.halt();
    await until(() => withUsualTimeouts(() => queue.publish('after')));
    await until(() => expect(tries).toContain('after'));
  });
});

test('a consumer goes on after Redis has lost its data and its scripts', async (context) => {
  const queue = await freshQueue(single.url, context).join();
  const received = collect(queue, async (body) => {
    if (body === 'flush') await Promise.all([single.command('flushall'), single.command('script', 'flush')]);
  });
  await queue.publish('flush');
  await until(async () => expect(await single.command('dbsize')).toBe(0));
  await queue.publish('after');
  await until(() => expect(received).toEqual(['flush', 'after']));
});

test('a Redis that is out of memory is still drained, and left with no keys', async (context) => {
  context.onTestFinished(() => single.command('config', 'set', 'maxmemory', 0));
  const shared = freshQueue(single.url, context);
  const queue = await shared.join();
  await Promise.all(numbered(20).map((body) => queue.publish(body)));
  const keys = () => single.command('keys', `${shared.namespace}:*`);
  expect(await keys()).not.toEqual([]);
  await single.command('config', 'set', 'maxmemory', 1);
  const received = collect(queue);
  await until(async () => expect(await keys()).toEqual([]));
  expect(new Set(received)).toEqual(new Set(numbered(20)));
});

describeOutages('when Redis fails', () => single);
