import { get } from '../load/requests.js';
import { shareOfFloor } from '../shares.js';
import { ampleItem, createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

const items = Array.from({ length: 10 }, (_, size) => ({ ...ampleItem, sku: `size-${size}` }));

const viewing =
  (withToken: boolean): Workload =>
  async ({ url, campaignId, buyers }) => {
    await createFlashSale(url, campaignId, { items });
    return {
      requests: buyers.map(({ token }) => get(`/v1/storefront/${campaignId}`, withToken ? token : undefined)),
      expected: { status: 200, text: '"stale":false' },
      ordersPerAnswer: 0,
    };
  };

export const storefront = shareOfFloor(
  { title: 'Storefront views', servers: ['redis'], workload: viewing(false) },
  { must: 90 },
);

/** A view needs no token unless it is restricted. One that is sent is checked, as each of the floor's is. */
export const storefrontWithToken = shareOfFloor(
  { title: 'Storefront views with a token', servers: ['redis'], workload: viewing(true) },
  {},
);
