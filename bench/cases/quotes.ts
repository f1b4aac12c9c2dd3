import { post } from '../load/requests.js';
import { shareOfFlashSale } from '../shares.js';
import { createGroupBuy } from '../shop.js';
import type { Workload } from '../trial.js';

const workload: Workload = async ({ url, campaignId, buyers }) => {
  await createGroupBuy(url, campaignId);
  return {
    requests: buyers.map(({ token }) => post(`/v1/campaigns/${campaignId}/quote`, token, {})),
    expected: { status: 200, text: '"eligible":true' },
    ordersPerAnswer: 0,
  };
};

export const quotes = shareOfFlashSale({ title: 'Quotes', workload }, 100, 'answersPerSecond');
