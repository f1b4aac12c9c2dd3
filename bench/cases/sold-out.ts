import { type Case, ratio } from '../case.js';
import { floor, winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { ampleItem, claimForAll, createFlashSale } from '../shop.js';
import type { Trial, Workload } from '../trial.js';

const stock = 1000;

const workload: Workload = async (stage) => {
  await createFlashSale(stage.url, stage.campaignId, { items: [{ ...ampleItem, stock }] });
  await claimForAll(stage.url, stage.campaignId, newBuyerIds(stock));
  return { ...winningClaims(stage), expected: { status: 409, text: '"sold_out"' }, ordersPerAnswer: 0 };
};

export const soldOut: Case = (database) => {
  const trial: Trial = { title: 'Sold out', design: 'onrush', database, workload };
  const goal = { unit: '%', must: 75, aim: 90 } as const;
  return {
    trials: [floor, trial],
    targets: [ratio('Sold-out answers ÷ floor', [trial, 'answersPerSecond'], [floor, 'answersPerSecond'], goal)],
  };
};
