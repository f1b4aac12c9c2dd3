import { randomUUID } from 'node:crypto';
import { flashSale, shareOfFlashSale } from '../flash-sale.js';
import { claimRequest } from '../load/requests.js';

export const keyedWins = shareOfFlashSale({
  title: 'Wins with an Idempotency-Key',
  workload: async (stage) => ({
    ...(await flashSale(stage)),
    requests: stage.buyers.map((buyer) =>
      claimRequest(stage.campaignId, buyer, {}, { 'Idempotency-Key': randomUUID() }),
    ),
  }),
});
