import { describe, expect } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { withKey } from '../support/client.js';
import { until } from '../support/eventually.js';
import { startRedisCluster, startRedisSentinel } from '../support/servers/redis-topologies.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { claimInOutage, decided, endOf, queuedSale, untilTicket } from './claims.js';
import { testOn } from './deployment.js';

skipWithoutPackage('redis-server');

const test = testOn({ env: {} });

const rush = async ({ buyer }, sale, buyers) =>
  tally(await times(buyers, async () => ({ outcome: endOf(await claimInOutage(buyer(), sale, {}, withKey())) })));

describe.concurrent('a queued sale sells exactly its stock', { timeout: 120_000 }, () => {
  test('under Sentinel, through a failover', async ({ start, onTestFinished }) => {
    const redis = await startRedisSentinel();
    onTestFinished(redis.stop);
    const onrush = await start('all', { ONRUSH_REDIS_URL: redis.url });
    const { shop } = onrush;
    const [sale, roomy] = [await queuedSale(shop, { stock: 30 }), await queuedSale(shop, { stock: 1000 })];
    await decided(shop, await untilTicket(onrush, roomy));
    expect(await rush(onrush, sale, 10)).toEqual({ held: 10 });

    await redis.master.halt();
    expect(await rush(onrush, sale, 10)).toEqual({ held: 10 });
    await until(async () => expect(await redis.replica.command('role')).toContain('master'));
    expect(await decided(shop, await untilTicket(onrush, roomy))).toMatchObject({ state: 'held' });
    expect(await rush(onrush, sale, 20)).toEqual({ held: 10, sold_out: 10 });
  });

  test('on a Cluster, with gates on several nodes', async ({ start, onTestFinished }) => {
    const redis = await startRedisCluster();
    onTestFinished(redis.stop);
    const onrush = await start('all', { ONRUSH_REDIS_URL: redis.url });
    const { shop } = onrush;
    await decided(shop, await untilTicket(onrush, await queuedSale(shop, { id: 'roomy', stock: 1000 })));
    const sales = await times(4, (place) => queuedSale(shop, { id: `sale-${place}`, stock: 5 }));
    for (const ends of await Promise.all(sales.map((sale) => rush(onrush, sale, 10))))
      expect(ends).toEqual({ held: 5, sold_out: 5 });
    const gates = await Promise.all(redis.nodes.map((node) => node.command('keys', '*{gate:sale-*')));
    expect(gates.filter((keys) => keys.length > 0).length).toBeGreaterThan(1);
  });
});
