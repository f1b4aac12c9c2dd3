import type { Connections } from '../../database/database.js';
import { selectClock } from '../../database/dialect.js';
import { only } from '../../database/table.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { type OrderAddress, orderById, orders } from '../../rules/orders/order.js';
import { paymentById } from '../../rules/orders/payment.js';
import { refundById } from '../../rules/orders/refund.js';
import { defineLookup } from '../../rules/records/record-type.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { DamagedCampaign } from '../books.js';
import { readerById } from '../find-rows.js';
import type { Store } from '../store.js';
import { readCampaigns } from './campaign-queries.js';

const addressById = defineLookup<OrderAddress, 'id'>(
  { ...only(orders, 'id', 'campaignId', 'buyerId', 'teamId'), key: ['id'], campaign: 'campaignId' },
  { by: ['id'] },
);

export type SharedReads = ReturnType<typeof createSharedReads>;

/** What many ask for at once. All who ask at the same time share a round trip. */
export function createSharedReads(store: Store, connections: Connections) {
  const { dialect } = store.database;
  const viewOrDamage = batchedLookup((ids) => readCampaigns(store, connections, ids));
  const ping = batchedLookup(() => connections.query('snapshot', selectClock(dialect)).then(() => new Map()));
  return {
    async campaign(id: string): Promise<CampaignView | undefined> {
      const found = await viewOrDamage(id);
      if (found instanceof DamagedCampaign) throw found;
      return found;
    },
    order: readerById(dialect, connections, orderById),
    orderAddress: readerById(dialect, connections, addressById),
    payment: readerById(dialect, connections, paymentById),
    refund: readerById(dialect, connections, refundById),
    /** Fails if the database does not answer. */
    ping: () => ping(''),
  };
}
