import { withUsualTimeouts } from '../support/timeouts.js';
import '../support/long-timeouts.js';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:tls';
import { describe, expect, test } from 'vitest';
import { RedisBus } from '../../src/toolkit/bus/redis-bus.js';
import { redisLocks } from '../../src/toolkit/lock/redis-locks.js';
import { startProxy } from '../faults/proxy.js';
import { until } from '../support/eventually.js';
import { createCertificate } from '../support/servers/certificate.js';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import { startRedis } from '../support/servers/redis.js';
import { startRedisCluster, startRedisSentinel } from '../support/servers/redis-topologies.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { untilHeard } from './bus-contract.js';
import { launchHolder, redisAt, refusalOf, untilWorking, working } from './connections.js';
import { patiently } from './lock-contract.js';

skipWithoutPackage('redis-server', 'openssl');

async function started(starting, { onTestFinished }) {
  const servers = await starting;
  onTestFinished(servers.stop);
  return servers;
}

const set = (redis, key, value = 'set') => redis.run((client) => client.set(key, value));

/** For a test whose server goes away. It waits until its calls work again, so one more time-out does it no harm. */
const inOutage =
  (body) =>
  (...args) =>
    withUsualTimeouts(() => body(...args));

async function listeningPair(redis, { onTestFinished }) {
  const buses = [new RedisBus(redis), new RedisBus(redis)];
  for (const bus of buses) onTestFinished(() => bus.close());
  await untilHeard(...buses);
  return buses;
}

describe.concurrent('a single Redis', () => {
  test(
    'may be absent at the start, and runs scripts after a flush and a restart',
    inOutage(async (context) => {
      const server = await started(startRedis(), context);
      await server.halt();
      const redis = redisAt(server.url);
      context.onTestFinished(() => redis.close());
      const take = redis.script(new URL('../../src/toolkit/lock/take-lock.lua', import.meta.url));
      await redis.start();
      await expect(set(redis, 'key')).rejects.toThrow(/^redis is not working/);

      for (const upset of [
        server.resume,
        () => server.command('script', 'flush'),
        () => server.halt().then(server.resume),
      ]) {
        await upset();
        await until(async () => expect(await take([randomUUID()], ['ann', 1000])).toBe(1));
      }
    }),
  );

  test(
    'is left when it falls silent, and is never sent what has timed out',
    inOutage(async (context) => {
      const server = await started(startRedis(), context);
      const proxy = await startProxy(server.url);
      context.onTestFinished(proxy.close);
      const redis = await working(redisAt(proxy.url), context);
      const trapped = proxy.trap('late');
      await expect(set(redis, 'late')).rejects.toThrow('redis is not working');
      await trapped;
      await until(() => set(redis, 'timely'));
      expect(await server.command('keys', '*')).toEqual(['timely']);
    }),
  );

  test('gets the commands of one turn together and in order', async (context) => {
    const server = await started(startRedis(), context);
    const redis = await working(redisAt(server.url), context);
    const reads = async () => Number(/total_reads_processed:(\d+)/.exec(await server.command('info', 'stats'))[1]);
    const numbers = Array.from({ length: 500 }, (_, place) => place + 1);
    const before = await reads();
    expect(await Promise.all(numbers.map(() => redis.run((client) => client.incr('key'))))).toEqual(numbers);
    expect((await reads()) - before).toBeLessThan(20);
  });

  test(
    'is dialled again when it has become a replica',
    inOutage(async (context) => {
      const server = await started(startRedis(), context);
      const redis = await working(redisAt(server.url), context);
      const connectionId = () => until(() => redis.run((client) => client.client('ID')));
      const before = await connectionId();
      await server.command('replicaof', loopback, server.port);
      await until(() => expect(set(redis, 'key')).rejects.toThrow('READONLY'));
      await until(async () => expect(await connectionId()).not.toBe(before));
    }),
  );

  test('stops the start for a database number that it does not have', async (context) => {
    const server = await started(startRedis(), context);
    expect(await refusalOf(redisAt(`${server.url}/99`))).toBe('It has no database of that number.');
  });

  test('may fail a socket twice, as TLS does, without ending the process', async (context) => {
    const server = await started(startRedis(), context);
    const redis = await working(redisAt(server.url), context);
    const socket = await redis.run(async (client) => client.stream);
    socket.emit('error', new Error('An alert'));
    expect(() => socket.emit('error', new Error('A reset'))).not.toThrow();
  });

  test('is asked for by name under TLS', async ({ onTestFinished }) => {
    const { cert, key } = await createCertificate();
    const names = [];
    const SNICallback = (name, done) => done(null, void names.push(name));
    const listener = createServer({ cert: readFileSync(cert), key: readFileSync(key), SNICallback });
    await once(listener.listen(0, loopback), 'listening');
    onTestFinished(() => void listener.close());
    await refusalOf(redisAt(`rediss://localhost:${listener.address().port}`));
    expect(names).toContain('localhost');
  });
});

describe.concurrent('Redis under Sentinel', () => {
  test.for(['halt', 'freeze'])(
    'moves calls, locks and the bus to the replica after a %s',
    inOutage(async (fault, context) => {
      const { url, master, replica } = await started(startRedisSentinel(), context);
      const redis = await working(redisAt(url), context);
      const buses = await listeningPair(redis, context);
      await master[fault]();
      await until(async () => {
        await set(redis, 'after');
        expect(await replica.command('get', 'after')).toBe('set');
      });
      expect(await until(() => redisLocks(redis).acquire('job', patiently('ann')))).toBeDefined();
      await untilHeard(...buses);
    }),
  );
});

describe.concurrent('a Redis Cluster', () => {
  // Their slots are 3300, 7365 and 15495: one on each node.
  const keys = ['b', 'c', 'a'];

  test.for(['halt', 'freeze'])(
    'serves from the other nodes after one’s %s, and follows its slot',
    inOutage(async (fault, context) => {
      const { url, nodes } = await started(startRedisCluster(), context);
      const redis = await working(redisAt(url), context);
      const locks = redisLocks(redis);
      const buses = await listeningPair(redis, context);
      for (const name of keys) await (await until(() => locks.acquire(name, patiently('ann')))).release();

      await nodes[0][fault]();
      await until(async () => {
        await expect(set(redis, keys[0])).rejects.toThrow('redis is not working');
        expect(await Promise.all([set(redis, keys[1]), set(redis, keys[2])])).toEqual(['OK', 'OK']);
      });
      await untilHeard(...buses);

      const heir = await nodes[1].command('cluster', 'myid');
      for (const node of nodes.slice(1)) await node.command('cluster', 'setslot', 3300, 'node', heir);
      await until(() => set(redis, keys[0]));
    }),
  );

  test('that is not connected fails a search, which must not pass for one that found nothing', async (context) => {
    const redis = redisAt(`redis+cluster://${loopback}:${await findFreePort()}`);
    context.onTestFinished(() => redis.close());
    await expect(redis.keysLike('*', '*').next()).rejects.toThrow('redis is not working');
  });

  test(
    'is found again after all of its nodes were away',
    inOutage(async (context) => {
      const { url, nodes } = await started(startRedisCluster(), context);
      const redis = await working(redisAt(url), context);
      await Promise.all(nodes.map((node) => node.halt()));
      await until(() => expect(set(redis, 'a')).rejects.toThrow());
      await Promise.all(nodes.map((node) => node.resume()));
      await untilWorking(redis);
      await until(() => Promise.all(keys.map((key) => set(redis, key))));
    }),
  );
});

describe.concurrent.for([
  ['a single Redis', startRedis],
  ['Sentinel', startRedisSentinel],
  ['a Cluster', startRedisCluster],
])('the security of %s', ([, start]) => {
  const password = 'p@ss/word';

  test('a wrong or missing password stops the start', async (context) => {
    const { url } = await started(start({ password }), context);
    const right = encodeURIComponent(password);
    expect(await refusalOf(redisAt(url.replace(right, 'guess')))).toBe('It turned down the user name or password.');
    expect(await refusalOf(redisAt(url.replaceAll(right, '')))).toBe('It needs a password.');
  });

  test('TLS works with a trusted certificate alone, and a frozen server does not hold up the exit', async (context) => {
    const certificate = await createCertificate();
    const servers = await started(start({ password, certificate }), context);
    const url = servers.url.replaceAll(loopback, 'localhost');
    expect(await refusalOf(redisAt(url))).toMatch(/not trusted: self.signed/);

    const holder = launchHolder(url, 'shop', { NODE_EXTRA_CA_CERTS: certificate.cert });
    context.onTestFinished(holder.kill);
    await until(() => expect(holder.output()).toBe('holding\n'));
    for (const server of servers.nodes ?? [servers.master ?? servers, servers.sentinel]) server?.freeze();
    expect(await holder.terminate()).toMatchObject({ code: 0, output: 'holding\n' });
  });
});
