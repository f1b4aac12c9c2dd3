// The short forms of `npm run chaos -- --scenario`.
import { expect, onTestFinished, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { Random } from '../support/random.js';
import { queryOnce } from '../support/servers/databases.js';
import { mayMountSmallDisks } from '../support/servers/small-disk.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { checks, problemsIn } from './checks.js';
import { Clients } from './clients.js';
import { type Layout, packagesFor, startDeployment } from './deployment.js';
import { type FaultName, faults } from './faults.js';
import { planFault } from './plan.js';
import { runChaos } from './run-chaos.js';

skipWithoutPackage(...packagesFor({ database: 'postgres' }), 'util-linux');

const slowly = { timeout: 900_000 };

async function deploy(layout: Layout) {
  const deployment = await startDeployment(layout);
  onTestFinished(deployment.stop);
  return deployment;
}

/** Inflicts each of the scenario's own faults once. Gives what the processes logged. */
async function expectNoProblems(layout: Layout): Promise<string> {
  const deployment = await deploy(layout);
  const random = new Random('short run');
  const names = Object.keys(faults).filter((name) => faults[name].scenario === layout.scenario) as FaultName[];
  const rounds = names.map((name) => [planFault(name, random)]);
  const { problems } = await runChaos(deployment, { seed: 'short run', rounds, buyersPerSecond: 10 });
  expect(problemsIn(problems)).toEqual([]);
  return deployment.nodes.flatMap(({ lives }) => lives.map((life) => life.output())).join('');
}

test('a failover to a synchronous standby loses nothing', slowly, async () => {
  await expectNoProblems({ database: 'postgres', scenario: 'failover', bare: true });
});

test('the checks find a win that a standby which is not synchronous has lost', slowly, async () => {
  const layout = { database: 'postgres', scenario: 'failover', bare: true, synchronous: false } as const;
  const { database, nodes } = await deploy(layout);
  const clients = new Clients(nodes);
  const sale = await clients.create(0, flashSale());
  const onStandby = new URL(new URL(nodes[0].proxy.url).pathname, await database.standbyUrl()).href;
  await expect.poll(() => queryOnce(onStandby, 'SELECT id FROM onrush_campaigns')).toHaveLength(1);
  await database.cutOff();
  const { order } = await clients.claim(0, sale);
  for (const { proxy } of nodes) proxy.moveTo(await database.standbyUrl());
  await database.promote();
  const { data: orders } = (await clients.ask(0, ({ shop }) => shop.get('/v1/orders'))).body;
  const problems = [...checks['Every answered win exists']({ record: clients.record, orders })];
  expect(problems).toEqual([expect.stringContaining(order.id)]);
});

test('a full disk under PostgreSQL loses nothing, and is named in the log', slowly, async ({ skip }) => {
  skip(!mayMountSmallDisks(), 'To enable it, allow user namespaces.');
  const log = await expectNoProblems({ database: 'postgres', scenario: 'full-disk', bare: true });
  expect(log).toContain('No space left on device');
  expect(log).not.toMatch(/cannot store changes: Client (was closed|has encountered)/);
});

test('an upgrade from 0.1.0 in mid-sale loses no win, payment, ticket or event', slowly, async () => {
  await expectNoProblems({ database: 'postgres', scenario: 'upgrade' });
});
