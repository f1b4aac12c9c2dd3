import { winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { shareOfFloor } from '../shares.js';
import { ampleItem, claimForAll, createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

const stock = 1000;

const workload: Workload = async (run) => {
  await createFlashSale(run.url, run.campaignId, { items: [{ ...ampleItem, stock }] });
  await claimForAll(run.url, run.campaignId, newBuyerIds(stock));
  return { ...winningClaims(run), expected: { status: 409, text: '"sold_out"' }, ordersPerAnswer: 0 };
};

export const soldOut = shareOfFloor({ title: 'Sold out', workload }, { must: 75, aim: 90 });
