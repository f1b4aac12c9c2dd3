import { setTimeout as sleep } from 'node:timers/promises';
import { type Case, figureOf } from '../case.js';
import { percentilesOf } from '../figures.js';
import { newBuyerIds } from '../load/buyers.js';
import { claimForAll, createFlashSale } from '../shop.js';
import { subscribe } from '../subscribers.js';
import type { Trial, Workload } from '../trial.js';

/** From just before a claim is sent until its webhook has been read. The pauses vary, to fall in step with no timer. */
const workload: Workload = async (run) => {
  await createFlashSale(run.url, run.campaignId);
  const subscriber = await subscribe(run, 'single webhooks');
  const delaysMs: number[] = [];
  try {
    for (const buyerId of newBuyerIds(run.seconds * 30)) {
      await sleep(Math.random() * 40);
      const sentAtMs = performance.now();
      const [order] = await claimForAll(run.url, run.campaignId, [buyerId]);
      await subscriber.hasHeardOf(delaysMs.length + 1);
      delaysMs.push(Number(subscriber.heardAtMs.get(String(order?.id))) - sentAtMs);
    }
  } finally {
    await subscriber.close();
  }
  const { p50Ms, p99Ms } = percentilesOf(delaysMs);
  return { figures: { p50Ms, p99Ms } };
};

export const eventDelay: Case = (database) => {
  const trial: Trial = { title: 'From a claim to its webhook, idle', design: 'onrush', database, workload };
  const goal = { unit: ' ms', bound: 'under', must: 100 } as const;
  return { trials: [trial], targets: [figureOf(`${trial.title}: p99`, [trial, 'p99Ms'], goal)] };
};
