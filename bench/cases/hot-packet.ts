import { winningClaims } from '../flash-sale.js';
import { shareOfFlashSale } from '../shares.js';
import { createRedPacket } from '../shop.js';
import type { Workload } from '../trial.js';

export const onePacket: Workload = async (run) => {
  await createRedPacket(run.url, run.campaignId, run.buyers.length);
  return winningClaims(run);
};

export const hotPacket = shareOfFlashSale({ title: 'One hot packet', workload: onePacket }, 90);
