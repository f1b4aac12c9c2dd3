import { shareOfFloor } from '../flash-sale.js';
import { get } from '../load/requests.js';
import { ampleItem, createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

const items = Array.from({ length: 10 }, (_, size) => ({ ...ampleItem, sku: `size-${size}` }));

// A view needs no token. Each request has one all the same, as each of the floor's does.
const workload: Workload = async ({ url, campaignId, buyers }) => {
  await createFlashSale(url, campaignId, { items });
  return {
    requests: buyers.map(({ token }) => get(`/v1/storefront/${campaignId}`, token)),
    expected: { status: 200, text: '"stale":false' },
    ordersPerAnswer: 0,
  };
};

export const storefront = shareOfFloor({ title: 'Storefront views', servers: ['redis'], workload }, { must: 90 });
