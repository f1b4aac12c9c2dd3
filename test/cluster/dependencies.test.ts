import { describe, expect, test } from 'vitest';
import { briefHolds, flashSale } from '../support/campaigns.js';
import { outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { startRabbitmq } from '../support/servers/rabbitmq.js';
import { startRedis } from '../support/servers/redis.js';
import { startZookeeper } from '../support/servers/zookeeper.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { ownCluster } from './own-cluster.js';

skipWithoutPackage('redis-server', 'rabbitmq-server', 'zookeeper');

const healthOf = async ({ server, shop }) => {
  const { dependencies = [] } = (await shop.list('/v1/nodes')).find(({ pid }) => pid === server.pid) ?? {};
  return Object.fromEntries(dependencies.map(({ name, ok }) => [name, ok]));
};

describe.concurrent('with other servers than the database', { timeout: 180_000 }, () => {
  test('the register and the metrics tell which one hangs, and sales go on', async ({ onTestFinished }) => {
    const [redis, rabbitmq] = await Promise.all([startRedis(), startRabbitmq()]);
    onTestFinished(() => Promise.all([redis.stop(), rabbitmq.stop()]));
    const { start } = await ownCluster(onTestFinished);
    const onrush = await start({ ONRUSH_REDIS_URL: redis.url, ONRUSH_AMQP_URL: rabbitmq.url });
    const { server, shop, buyer, anonymous } = onrush;
    const sale = await shop.create(flashSale());
    const allWell = { database: true, redis: true, rabbitmq: true };
    await eventually(() => healthOf(onrush), allWell);

    for (const [name, dependency] of Object.entries({ redis, rabbitmq })) {
      dependency.freeze();
      await eventually(() => healthOf(onrush), { ...allWell, [name]: false });
      await eventually(() => scrape(server), {
        [`onrush_breaker_open{dependency="${name}"}`]: 1,
        [`onrush_dependency_down{dependency="${name}"}`]: 1,
        'onrush_breaker_open{dependency="database"}': 0,
      });
      expect(await outcomeOf(anonymous.get('/readyz'))).toBe(200);
      await buyer().win(sale);
      dependency.thaw();
    }
    await eventually(() => healthOf(onrush), allWell);
    expect(server.output()).toContain('redis is back');
  });

  test('holds expire after the holder of the ZooKeeper lock is killed, and while ZooKeeper is down', async ({
    onTestFinished,
  }) => {
    const zookeeper = await startZookeeper();
    onTestFinished(zookeeper.stop);
    const { database, start } = await ownCluster(onTestFinished);
    const env = { ONRUSH_ZOOKEEPER_URL: zookeeper.url };
    const holder = await start(env);
    await eventually(async () => [await zookeeper.ask('dump')], [expect.stringContaining('sweep')]);
    const heir = await start(env);
    const sale = await heir.shop.create(flashSale(briefHolds));
    async function expectHoldToExpire() {
      const { id } = await heir.buyer().win(sale);
      await eventually(
        () => database.query(`SELECT state FROM onrush_orders WHERE id = '${id}'`),
        [{ state: 'expired' }],
      );
    }

    await holder.server.kill();
    await expectHoldToExpire();
    expect(await database.query('SELECT name FROM onrush_locks')).toEqual([]);

    await zookeeper.halt();
    await eventually(() => healthOf(heir), { database: true, zookeeper: false });
    await expectHoldToExpire();
    expect(await heir.server.terminate()).toMatchObject({ code: 0 });
  });
});
