// The plain flash sale, which most cases run or are compared with.
import { randomUUID } from 'node:crypto';
import type { DatabaseName } from './databases.js';
import { type DesignName, usesQueue } from './designs.js';
import { claimRequest } from './load/requests.js';
import { callAsShop, createFlashSale } from './shop.js';
import type { Plan, Run, Trial } from './trial.js';

/** Every buyer claims once, and wins. */
export const winningClaims = ({ url, campaignId, buyers, design }: Run, body = {}): Plan => ({
  requests: buyers.map((buyer) => claimRequest(campaignId, buyer, body)),
  expected: { status: usesQueue(design) ? 202 : 201 },
  ordersPerAnswer: design === 'floor' ? 0 : 1,
  drained: usesQueue(design) ? () => callAsShop(url, 'GET', '/drained') : undefined,
});

export const keyedClaims = (run: Run): Plan => ({
  ...winningClaims({ ...run, buyers: [] }),
  requests: run.buyers.map((buyer) => claimRequest(run.campaignId, buyer, {}, { 'Idempotency-Key': randomUUID() })),
});

export async function flashSale(run: Run): Promise<Plan> {
  await createFlashSale(run.url, run.campaignId);
  return winningClaims(run);
}

export const winsOf = (design: DesignName, database?: DatabaseName): Trial => ({
  title: 'Wins',
  design,
  database,
  servers: usesQueue(design) ? ['redis', 'rabbitmq'] : [],
  ...(design === 'released' && { runtime: 'own' }),
  workload: flashSale,
});

export const floor = winsOf('floor');
