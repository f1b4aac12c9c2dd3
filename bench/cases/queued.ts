import { type Case, ratio } from '../case.js';
import { keyedClaims, winningClaims, winsOf } from '../flash-sale.js';
import { ampleItem, createFlashSale, readItem } from '../shop.js';
import type { Plan, Run, Trial, Workload } from '../trial.js';
import { until } from '../until.js';

const queuedSale =
  (claimsOf: (run: Run) => Plan): Workload =>
  async (run) => {
    const { url, campaignId } = run;
    await createFlashSale(url, campaignId, { intake: 'queued' });
    return {
      ...claimsOf(run),
      expected: { status: 202 },
      drained: (answered) =>
        until('every ticket was a hold', async () => (await readItem(url, campaignId, ampleItem.sku)).held >= answered),
    };
  };

export const queued: Case = (database) => {
  const workload = queuedSale(winningClaims);
  const trials: Trial[] = [
    { title: 'Queued on RabbitMQ', design: 'onrush', database, servers: ['redis', 'rabbitmq'], workload },
    { title: 'Queued on Redis', design: 'onrush', database, servers: ['redis'], workload },
    {
      title: 'Queued on Redis, with keys',
      design: 'onrush',
      database,
      servers: ['redis'],
      workload: queuedSale(keyedClaims),
    },
  ];
  if (database === 'sqlite') return { trials, targets: [] };
  const rival = winsOf('redis-queue', database);
  return {
    trials: [rival, ...trials],
    targets: trials.flatMap((trial) => [
      ratio(`${trial.title}: answers ÷ Redis + queue`, [trial, 'answersPerSecond'], [rival, 'answersPerSecond'], {
        must: 1,
      }),
      ratio(`${trial.title}: stored ÷ Redis + queue`, [trial, 'ordersPerSecond'], [rival, 'ordersPerSecond'], {
        must: 2.5,
      }),
    ]),
  };
};
