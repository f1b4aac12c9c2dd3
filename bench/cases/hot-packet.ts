import { winningClaims } from '../flash-sale.js';
import { shareOfFlashSale } from '../shares.js';
import { createRedPacket } from '../shop.js';
import type { Workload } from '../trial.js';

export const onePacket: Workload = async (stage) => {
  await createRedPacket(stage.url, stage.campaignId, stage.buyers.length);
  return winningClaims(stage);
};

export const hotPacket = shareOfFlashSale({ title: 'One hot packet', workload: onePacket }, 90);
