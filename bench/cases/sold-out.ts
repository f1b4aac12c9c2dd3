import { winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { shareOfFloor } from '../shares.js';
import { ampleItem, claimForAll, createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

const stock = 1000;

const workload: Workload = async (stage) => {
  await createFlashSale(stage.url, stage.campaignId, { items: [{ ...ampleItem, stock }] });
  await claimForAll(stage.url, stage.campaignId, newBuyerIds(stock));
  return { ...winningClaims(stage), expected: { status: 409, text: '"sold_out"' }, ordersPerAnswer: 0 };
};

export const soldOut = shareOfFloor({ title: 'Sold out', workload }, { must: 75, aim: 90 });
