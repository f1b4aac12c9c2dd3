import { keyedClaims } from '../flash-sale.js';
import { shareOfFlashSale } from '../shares.js';
import { createFlashSale } from '../shop.js';

export const keyedWins = shareOfFlashSale({
  title: 'Wins with an Idempotency-Key',
  async workload(run) {
    await createFlashSale(run.url, run.campaignId);
    return keyedClaims(run);
  },
});
