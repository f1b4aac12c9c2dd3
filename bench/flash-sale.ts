// The plain flash sale, which most cases run or are compared with.
import { randomUUID } from 'node:crypto';
import { type Case, ratio, type Target } from './case.js';
import type { DatabaseName } from './databases.js';
import type { DesignName } from './designs.js';
import type { FigureName } from './figures.js';
import { claimRequest } from './load/requests.js';
import { callAsShop, createFlashSale } from './shop.js';
import type { Plan, Stage, Trial } from './trial.js';

/** Every buyer claims once, and wins. */
export const winningClaims = ({ url, campaignId, buyers, design }: Stage, body = {}): Plan => ({
  requests: buyers.map((buyer) => claimRequest(campaignId, buyer, body)),
  expected: { status: design === 'redis-queue' ? 202 : 201 },
  ordersPerAnswer: design === 'floor' ? 0 : 1,
  drained: design === 'redis-queue' ? () => callAsShop(url, 'GET', '/drained') : undefined,
});

export const keyedClaims = (stage: Stage): Plan => ({
  ...winningClaims({ ...stage, buyers: [] }),
  requests: stage.buyers.map((buyer) => claimRequest(stage.campaignId, buyer, {}, { 'Idempotency-Key': randomUUID() })),
});

export async function flashSale(stage: Stage): Promise<Plan> {
  await createFlashSale(stage.url, stage.campaignId);
  return winningClaims(stage);
}

export const winsOf = (design: DesignName, database?: DatabaseName): Trial => ({
  title: 'Wins',
  design,
  database,
  servers: design === 'redis-queue' ? ['redis', 'rabbitmq'] : [],
  workload: flashSale,
});

export const floor = winsOf('floor');

/** A case that runs one workload on Onrush, and gives its rate as a percentage of the plain flash sale's. */
export function shareOfFlashSale(
  fields: Omit<Trial, 'design' | 'database'>,
  mustPercent?: number,
  figure: FigureName = 'ordersPerSecond',
): Case {
  return (database) => {
    const plain = winsOf('onrush', database);
    const trial: Trial = { ...fields, design: 'onrush', database };
    const goal = { unit: '%', must: mustPercent } as const;
    return {
      trials: [plain, trial],
      targets: [ratio(`${trial.title} ÷ plain wins`, [trial, figure], [plain, 'ordersPerSecond'], goal)],
    };
  };
}

/** A case that runs one workload on Onrush, and gives its answers as a percentage of the floor's. */
export function shareOfFloor(fields: Omit<Trial, 'design' | 'database'>, goal: Pick<Target, 'must' | 'aim'>): Case {
  return (database) => {
    const trial: Trial = { ...fields, design: 'onrush', database };
    const share = ratio(`${trial.title} ÷ floor`, [trial, 'answersPerSecond'], [floor, 'answersPerSecond'], {
      unit: '%',
      ...goal,
    });
    return { trials: [floor, trial], targets: [share] };
  };
}
