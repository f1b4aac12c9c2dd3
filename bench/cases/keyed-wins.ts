import { keyedClaims } from '../flash-sale.js';
import { shareOfFlashSale } from '../shares.js';
import { createFlashSale } from '../shop.js';

export const keyedWins = shareOfFlashSale({
  title: 'Wins with an Idempotency-Key',
  async workload(stage) {
    await createFlashSale(stage.url, stage.campaignId);
    return keyedClaims(stage);
  },
});
