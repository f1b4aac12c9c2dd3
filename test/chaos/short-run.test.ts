import { afterAll, beforeAll, expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { type checks, judge, problemsIn } from './checks.js';
import { type Deployment, packagesFor, startDeployment } from './deployment.js';
import type { Evidence } from './evidence.js';
import { type FaultName, faults } from './faults.js';
import { planFault, planRounds } from './plan.js';
import { type Outcome, runChaos } from './run-chaos.js';

// No process is killed while Redis or RabbitMQ is away, which can keep a unit set aside for a ticket's whole minute.
const names: FaultName[][] = [
  ['Connection dropped before the commit', 'Connection dropped after the commit', 'Redis flushed'],
  ['Process frozen', 'Commit delivered after its connection dropped', 'Redis hung', 'ZooKeeper crashed and restarted'],
  ['Process killed between commit and answer', 'Database crashed and restarted'],
  ['RabbitMQ crashed and restarted', 'Webhook receiver stalled'],
];

const random = new Random('short run');
const rounds = names.map((round) => round.map((name, place) => ({ ...planFault(name, random), node: place % 2 })));

let deployment: Deployment | undefined;
let outcome: Outcome;

if (skipWithoutPackage(...packagesFor({ database: 'postgres' }))) {
  beforeAll(async () => {
    deployment = await startDeployment({ database: 'postgres' });
    outcome = await runChaos(deployment, { seed: 'short run', rounds, buyersPerSecond: 5 });
  }, 1_200_000);
  afterAll(() => deployment?.stop());
}

test('faults in every part leave nothing for the checks to find', () => {
  expect(problemsIn(outcome.problems)).toEqual([]);
});

const firstIn = (rows, state: string) => rows.find((row) => row.state === state);
const remove = (rows, { id }) => rows.splice(0, Infinity, ...rows.filter((row) => row.id !== id));

const forgeries: [string, keyof typeof checks, (evidence: Evidence) => unknown][] = [
  ['a lost order', 'Every answered win exists', ({ record, orders }) => remove(orders, record.orders[0])],
  [
    'a second order for one key',
    'No retry won twice, and no loser won',
    ({ orders }) => orders.push({ ...firstIn(orders, 'expired'), id: 'second' }),
  ],
  [
    'units that nobody has',
    'No stock is stranded or oversold',
    ({ orders }) => remove(orders, firstIn(orders, 'held')),
  ],
  [
    'a phone with too many units',
    'No phone is past its limit',
    ({ orders }) => orders.push({ ...orders.find(({ waveId }) => waveId), state: 'paid', quantity: 3 }),
  ],
  [
    'a lost block',
    'Every answered block exists',
    ({ record }) => record.blocks.push({ buyerId: 'unknown', cancelledOrderIds: [] }),
  ],
  ['a lost payment', 'Each payment is accounted for', ({ payments }) => payments.pop()],
  [
    'a refund of nothing that was paid',
    'Each payment is accounted for',
    ({ orders, refunds }) => refunds.push({ orderId: orders[0].id, paymentReference: 'none', amount: 1 }),
  ],
  ['a refund of one minor unit too much', 'Each payment is accounted for', ({ refunds }) => refunds[0].amount++],
  [
    'a partial refund that was made again',
    'Each partial refund was made once',
    ({ refunds }) => refunds.push({ ...refunds[0], id: 'again', note: 'unit' }),
  ],
  ['a lost entry', 'Every answered entry exists', ({ record, entries }) => remove(entries, record.entries[0])],
  [
    'a winner who was left waiting',
    'Nobody passed a line, and no unit idled',
    ({ feed }) =>
      remove(
        feed,
        feed.find(({ type }) => type === 'entry.won'),
      ),
  ],
  [
    'a draw with another seed',
    'Nobody passed a line, and no unit idled',
    ({ draws }) => Object.assign(draws[0], { seed: 'other' }),
  ],
  ['a lost webhook', 'Every event arrived', ({ arrived, feed }) => remove(arrived.webhook, feed.at(-1))],
  [
    'a wave that started twice',
    'Every event arrived',
    ({ arrived, laterFeed }) => {
      const again = { ...laterFeed.find(({ type }) => type === 'wave.started'), id: 'again' };
      for (const events of [arrived.webhook, laterFeed]) events.push(again);
    },
  ],
  [
    "an event with an erased buyer's metadata",
    'Every erased buyer is gone',
    ({ erased: [{ was }], laterFeed }) => Object.assign(laterFeed[0].data, { metadata: { to: `at ${was.buyerId}` } }),
  ],
  ['an order that its erasure lost', 'Every answered win exists', ({ erased: [{ is }], orders }) => remove(orders, is)],
  ['a lost message', 'Every event arrived', ({ arrived, feed }) => remove(arrived.amqp, feed.at(-1))],
];

test.for(forgeries)('the checks would find %s', ([, check, forge]) => {
  const evidence = structuredClone(outcome.evidence);
  forge(evidence);
  expect(judge(evidence)[check]).not.toEqual([]);
});

test('a seed decides the plan, and a hundred faults have every kind', () => {
  const plan = planRounds('a', 100);
  expect(planRounds('a', 100)).toEqual(plan);
  expect(planRounds('b', 100)).not.toEqual(plan);
  const kinds = Object.keys(faults).filter((name) => !faults[name].scenario);
  expect(new Set(plan.flat().map(({ name }) => name))).toEqual(new Set(kinds));
});
