import { randomUUID } from 'node:crypto';
import { apiKey } from '../../test/support/servers/onrush.js';
import { post } from '../load/requests.js';
import { shareOfFlashSale } from '../shares.js';
import { ampleItem, claimForAll, createFlashSale, readItem } from '../shop.js';
import type { Workload } from '../trial.js';

const workload: Workload = async ({ url, campaignId, buyers }) => {
  await createFlashSale(url, campaignId);
  const buyerIds = buyers.map(({ id }) => id);
  const holds = await claimForAll(url, campaignId, buyerIds);
  // Buyers do not pay in the order in which they won, and their ids are random.
  holds.sort((a, b) => (a.buyerId < b.buyerId ? -1 : 1));
  return {
    requests: holds.map(({ id, amount }) => post(`/v1/orders/${id}/pay`, apiKey, { reference: randomUUID(), amount })),
    expected: { status: 200, text: '"outcome":"paid"' },
    ordersPerAnswer: 0,
    async around(send) {
      const { answered } = await send();
      const { sold } = await readItem(url, campaignId, ampleItem.sku);
      if (sold !== answered) throw new Error(`${answered} payments were answered, but ${sold} units are sold.`);
      return {};
    },
  };
};

export const payments = shareOfFlashSale({ title: 'Payments', workload }, 60, 'answersPerSecond');
