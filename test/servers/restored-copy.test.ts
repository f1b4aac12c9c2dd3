import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../cli/scratch.js';
import { startProxy } from '../faults/proxy.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { createDatabase } from '../support/servers/databases.js';
import { startMysqlOrMariadb } from '../support/servers/mysql.js';
import { runOnrush } from '../support/servers/onrush.js';
import { startPostgres } from '../support/servers/postgres.js';
import { startRabbitmq } from '../support/servers/rabbitmq.js';
import { startRedis } from '../support/servers/redis.js';
import { startZookeeper } from '../support/servers/zookeeper.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { longTimeouts } from '../support/timeouts.js';
import { expectRefusal, expectToSell, own, restart, serve } from './starts.js';

const installed = skipWithoutPackage('redis-server', 'rabbitmq-server', 'zookeeper', 'postgresql', 'mariadb-server');

const taken = 'Another copy of this database';

/** The variable of each server that deployments can share. */
const shared = {} as Record<string, string>;
const servers = [];
if (installed) {
  beforeAll(async () => {
    servers.push(...(await Promise.all([startRedis(), startRabbitmq(), startZookeeper()])));
    const [ONRUSH_REDIS_URL, ONRUSH_AMQP_URL, ONRUSH_ZOOKEEPER_URL] = servers.map(({ url }) => url);
    Object.assign(shared, { ONRUSH_REDIS_URL, ONRUSH_AMQP_URL, ONRUSH_ZOOKEEPER_URL });
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));
}

const sqliteFile = (): string => `sqlite:${scratchFolder()}/onrush.db`;

/** A database with a queued sale, and a copy of it. */
async function originalAndCopy(original = sqliteFile(), copy = sqliteFile()) {
  const { server, shop } = await serve(original);
  const sale = await shop.create(flashSale({ intake: 'queued' }));
  await server.terminate();
  expect(await runOnrush(['copy', '--from', original, '--to', copy])).toMatchObject({ code: 0 });
  return { original, copy, sale };
}

const faultsOf = async ({ shop }): Promise<string[][]> =>
  (await shop.list('/v1/nodes')).map(({ dependencies }) => dependencies.flatMap(({ fault }) => fault ?? []));

/** Leaves a claim in the queue, as the process has no worker. */
const enqueue = ({ buyer }, sale) => bodyOf(buyer().claim(sale), 202);

describe('a copy of a database', { timeout: 120_000 }, () => {
  test('does not start on any server that its original uses, and starts on servers of its own', async () => {
    const { original, copy } = await originalAndCopy();
    await serve(original, shared);
    await Promise.all(
      Object.entries(shared).map(([variable, url]) =>
        expectRefusal(copy, `${variable}. ${taken}`, { [variable]: url }),
      ),
    );
    const apart = {
      ONRUSH_REDIS_URL: `${shared.ONRUSH_REDIS_URL}/1`,
      ONRUSH_ZOOKEEPER_URL: `${shared.ONRUSH_ZOOKEEPER_URL}/copy`,
    };
    await expectToSell(copy, apart);
  });

  test('takes over the waiting claims once its original has died', async () => {
    const { original, copy, sale } = await originalAndCopy();
    const first = await serve(original, { ...shared, ...longTimeouts, ONRUSH_ROLE: 'api' });
    await enqueue(first, sale);
    await first.server.kill();
    const { shop } = await serve(copy, shared);
    await eventually(() => shop.list('/v1/orders'), [{ campaignId: sale.id }]);
  });

  test.for(['ONRUSH_REDIS_URL', 'ONRUSH_AMQP_URL'])(
    'that started while %s was out of reach takes nothing from it later',
    async (variable) => {
      const { original, copy, sale } = await originalAndCopy();
      const env = { ONRUSH_REDIS_URL: shared.ONRUSH_REDIS_URL, [variable]: shared[variable] };
      const first = await serve(original, { ...env, ...longTimeouts, ONRUSH_ROLE: 'api' });
      await enqueue(first, sale);
      const proxy = await startProxy(shared[variable]);
      onTestFinished(proxy.close);
      proxy.close();
      const second = await serve(copy, { ONRUSH_REDIS_URL: `${shared.ONRUSH_REDIS_URL}/1`, [variable]: proxy.url });
      await proxy.open();
      await eventually(() => faultsOf(second), [[expect.stringContaining(taken)]]);

      await serve(original, { ...env, ONRUSH_ROLE: 'worker' });
      await eventually(() => first.shop.list('/v1/orders'), [{ campaignId: sale.id }]);
      expect(await second.shop.list('/v1/orders')).toEqual([]);
    },
  );

  test.for([
    ['PostgreSQL', startPostgres],
    ['MySQL', startMysqlOrMariadb],
  ] as const)('on the same %s is told from the original, whose processes outlast a restart', async ([, start]) => {
    const server = await own(start());
    const { original, copy } = await originalAndCopy(
      await createDatabase(server.url),
      await createDatabase(server.url),
    );
    const first = await serve(original, shared);
    await restart(server);
    await serve(original, shared);
    await Promise.all([
      eventually(() => faultsOf(first), [[], []]),
      expectRefusal(copy, taken, { ONRUSH_AMQP_URL: shared.ONRUSH_AMQP_URL }),
    ]);
  });
});
