import { expect, test } from 'vitest';
import { ownCluster } from '../cluster/own-cluster.js';
import { briefHolds, flashSale } from '../support/campaigns.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';

test('a killed worker goes silent and another takes its jobs, and a stopped one leaves', async ({ onTestFinished }) => {
  const { database, start } = await ownCluster(onTestFinished);
  const [{ server, shop, buyer }, holder] = await Promise.all([
    start({ ONRUSH_ROLE: 'api' }),
    start({ ONRUSH_ROLE: 'worker' }),
  ]);
  const sweepLocks = () => database.query("SELECT owner FROM onrush_locks WHERE name = 'sweeper'");
  await eventually(sweepLocks, [{}]);
  const heir = await start({ ONRUSH_ROLE: 'worker' });
  const byPid = async () => Object.fromEntries((await shop.list('/v1/nodes')).map((node) => [node.pid, node]));
  await eventually(byPid, {
    [server.pid]: {
      role: 'api',
      live: true,
      address: new URL(server.url).host,
      dependencies: [{ name: 'database', ok: true }],
    },
    [holder.server.pid]: { role: 'worker', live: true },
    [heir.server.pid]: { role: 'worker', live: true },
  });

  await holder.server.kill();
  await buyer().win(await shop.create(flashSale(briefHolds)));
  // Read from the table, as a call about the order might expire it too.
  await eventually(() => database.query("SELECT id FROM onrush_orders WHERE state = 'expired'"), [{}]);
  await eventually(byPid, { [holder.server.pid]: { live: false }, [heir.server.pid]: { live: true } });
  await eventually(() => scrape(server), { onrush_feed_lag_seconds: 0 });

  expect(await heir.server.terminate()).toMatchObject({ code: 0 });
  expect(await byPid()).not.toHaveProperty(String(heir.server.pid));
});
