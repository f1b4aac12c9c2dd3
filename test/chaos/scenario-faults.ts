// The faults that need a deployment laid out for them. Each fails the run if it could not do what it says.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { queryOnce } from '../support/servers/databases.js';
import { runOnrush } from '../support/servers/onrush.js';
import type { Fault, Strike } from './fault.js';
import { until, untilTrue } from './patience.js';

/** The address moves first, so that Onrush meets a standby that only reads. */
async function failOver({ deployment: { database, nodes }, lastsMs }: Strike): Promise<void> {
  await database.halt();
  for (const { proxy } of nodes) proxy.moveTo(await database.standbyUrl());
  await sleep(lastsMs);
  await database.promote();
}

/** Waits for the load to be told of this many more orders. */
function untilMoreOrders({ record }: Strike, count: number): Promise<void> {
  const before = record.orders.length;
  return untilTrue('more orders had been answered', () => record.orders.length >= before + count);
}

const countFullDisks = (server) => server.output().split('No space left on device').length;

const fillDisk = (disk: 'data' | 'wal'): Fault => ({
  part: 'database',
  scenario: 'full-disk',
  weight: 15,
  lastsMs: [1000, 5000],
  async inflict({ deployment: { database }, lastsMs }) {
    const before = countFullDisks(database);
    await untilTrue('PostgreSQL had found its disk full', async () => {
      await database.disks[disk].fill();
      // The next commit then needs a new file. The server may already be down.
      if (disk === 'wal') await queryOnce(database.url, 'SELECT pg_switch_wal()').catch(() => {});
      return countFullDisks(database) > before;
    });
    await sleep(lastsMs);
    database.disks[disk].makeRoom();
    // PostgreSQL gives up if it cannot write its log or a checkpoint.
    await until('PostgreSQL was back', () => database.resume().then(() => queryOnce(database.url, 'SELECT 1')));
  },
});

export const scenarioFaults = {
  // The standby has confirmed commits that its readers cannot see yet.
  'Failover to a standby that lags': {
    part: 'database',
    scenario: 'failover',
    weight: 15,
    lastsMs: [1500, 4000],
    async inflict(strike) {
      await strike.deployment.database.pauseReplay();
      await sleep(strike.lastsMs);
      await failOver(strike);
    },
  },

  // Commits wait in vain for the standby. After its restart the primary shows them, though no other server has them.
  'Failover from a primary that restarted alone': {
    part: 'database',
    scenario: 'failover',
    weight: 15,
    lastsMs: [2500, 4000],
    async inflict(strike) {
      const { database } = strike.deployment;
      await database.cutOff();
      await sleep(1000);
      await database.halt();
      await database.resume();
      await sleep(strike.lastsMs);
      await failOver({ ...strike, lastsMs: 0 });
    },
  },

  "Disk of PostgreSQL's tables full": fillDisk('data'),
  "Disk of PostgreSQL's log full": fillDisk('wal'),

  // The manual's steps for several nodes. It happens once, so it is in no deck.
  'Upgraded from 0.1.0': {
    part: 'node',
    scenario: 'upgrade',
    weight: 0,
    lastsMs: [0, 1000],
    async inflict(strike) {
      const { nodes, webhook } = strike.deployment;
      await untilMoreOrders(strike, 120);
      // The new version is left events to deliver.
      webhook.stalled = true;
      await untilMoreOrders(strike, 10);
      for (const { lives, stopped } of nodes) stopped.add(lives[0]);
      for (const { code, output } of await Promise.all(nodes.map(({ lives }) => lives[0].terminate())))
        assert.equal(code, 0, output);
      webhook.stalled = false;
      await sleep(strike.lastsMs);
      await Promise.all(nodes.map((node) => Object.assign(node, { program: undefined }).start()));

      const onDatabase = { databaseUrl: nodes[0].proxy.url };
      const [audit, listed] = await Promise.all(['audit', 'nodes'].map((name) => runOnrush([name], onDatabase)));
      assert.equal(audit.code, 0, audit.output);
      for (const { lives } of nodes) {
        const isListed = ({ pid }) => new RegExp(`\\b${pid}\\b`).test(listed.stdout);
        assert.deepEqual(lives.map(isListed), [true, false], listed.output);
      }
      await untilMoreOrders(strike, 120);
    },
  },
} satisfies Record<string, Fault>;
