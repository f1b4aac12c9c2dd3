import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '../../src/protocol/limits.js';
import { type Case, figureOf } from '../case.js';
import { flashSale, winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { shareOfFlashSale } from '../shares.js';
import { ampleItem, callAsShop, claimForAll, createFlashSale, inChunks, readItem } from '../shop.js';
import type { Run, Trial, Workload } from '../trial.js';

const targetSeconds = 10;
const giveUpMs = 120_000;
const slowestFillPerSecond = 8000;
// The load is under way by the time that the first hold falls due.
const headStartMs = 1000;

// The holds that lapse are of an item of their own, whose count shows their release while claims go on.
const lapsingItem = { ...ampleItem, sku: 'lapsing' };

const setPayWithin = ({ url, campaignId }: Run, payWithinSeconds: number) =>
  callAsShop(url, 'PATCH', `/v1/campaigns/${campaignId}`, { payWithinSeconds });

/** Shortens the time to pay as it goes, so that all deadlines lie within about a second. Gives the earliest. */
async function holdUntilOneMoment(run: Run, holds: number): Promise<number> {
  const aimMs = Date.now() + (holds / slowestFillPerSecond) * 1000 + 3 * headStartMs;
  let earliestMs = Number.POSITIVE_INFINITY;
  for (const buyerIds of inChunks(newBuyerIds(holds), limits.bulkClaims)) {
    if (aimMs - Date.now() < headStartMs) throw new Error('The holds could not all be made before they fell due.');
    await setPayWithin(run, Math.ceil((aimMs - Date.now()) / 1000));
    const orders = await claimForAll(run.url, run.campaignId, buyerIds, { sku: lapsingItem.sku });
    earliestMs = Math.min(earliestMs, ...orders.map(({ expiresAt }) => Date.parse(expiresAt)));
  }
  await setPayWithin(run, 900);
  return earliestMs;
}

async function secondsUntilReleased({ url, campaignId }: Run, dueMs: number): Promise<number> {
  while ((await readItem(url, campaignId, lapsingItem.sku)).held > 0) {
    if (Date.now() > dueMs + giveUpMs) throw new Error(`Holds were still held ${giveUpMs} ms after they fell due.`);
    await sleep(100);
  }
  return (Date.now() - dueMs) / 1000;
}

const whileReleasing =
  (holds: number): Workload =>
  async (run) => {
    await createFlashSale(run.url, run.campaignId, { items: [ampleItem, lapsingItem], paymentGraceSeconds: 0 });
    return {
      ...winningClaims(run, { sku: ampleItem.sku }),
      async around(send) {
        const dueMs = await holdUntilOneMoment(run, holds);
        await sleep(dueMs - headStartMs - Date.now());
        const [releaseSeconds] = await Promise.all([secondsUntilReleased(run, dueMs), send()]);
        return { releaseSeconds };
      },
    };
  };

export const expiry: Case = (database, scale) => {
  const holds = Math.ceil(100_000 * scale);
  const fields = {
    title: `Wins while ${holds.toLocaleString('en')} holds fall due`,
    workload: whileReleasing(holds),
    warmUp: flashSale,
    minSeconds: Math.ceil(targetSeconds * scale + headStartMs / 1000),
  };
  const trial: Trial = { ...fields, design: 'onrush', database };
  const { trials, targets } = shareOfFlashSale(fields)(database, scale);
  const goal = { unit: ' s', bound: 'under', must: targetSeconds } as const;
  targets.push(figureOf(`${trial.title}: time to release all`, [trial, 'releaseSeconds'], goal));
  return { trials, targets };
};
