import { type FindRows, prepareLookup } from '../../database/bulk.js';
import type { Connections } from '../../database/database.js';
import { defineTable } from '../../database/table.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import type { OrderAddress } from '../../rules/orders/order-operation.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { DamagedCampaign } from '../damaged-campaign.js';
import type { Store } from '../store.js';
import { orders } from '../tables.js';
import { readCampaigns } from './campaign-queries.js';
import { createOpenTeams } from './open-teams.js';
import { createOrdersOfBuyer } from './orders-of-buyer.js';
import { createShares } from './packet-shares.js';

const orderAddresses = defineTable<Omit<OrderAddress, 'ticket'>>(orders.name, {
  id: 'key',
  campaignId: 'key',
  buyerId: 'key',
  teamId: 'key',
});

export type SharedReads = ReturnType<typeof createSharedReads>;

/** What many ask for at once. All who ask at the same time share a round trip. */
export function createSharedReads(store: Store, connections: Connections) {
  const { database, lookups } = store;
  const ping = batchedLookup(() => connections.query('snapshot', lookups.clock).then(() => new Map()));
  const byId = <Row extends { id: string }>(find: FindRows<Row>) =>
    batchedLookup(async (ids) => {
      const rows = await connections.query('snapshot', find(ids.map((id) => [id])));
      return new Map(rows.map((row) => [row.id, row]));
    });
  const viewOrDamage = batchedLookup((ids) => readCampaigns(store, connections, ids));
  async function campaign(id: string): Promise<CampaignView | undefined> {
    const found = await viewOrDamage(id);
    if (found instanceof DamagedCampaign) throw found;
    return found;
  }
  const order = byId(lookups.orders);
  return {
    campaign,
    order,
    orderAddress: byId(prepareLookup(database.dialect, orderAddresses, { by: ['id'] })),
    refund: byId(lookups.refunds),
    team: byId(lookups.teams),
    ordersOfBuyer: createOrdersOfBuyer(store, connections),
    openTeams: createOpenTeams(store, connections),
    shares: createShares(store, connections, { campaign, order }),
    /** Fails if the database does not answer. */
    ping: () => ping(''),
  };
}
