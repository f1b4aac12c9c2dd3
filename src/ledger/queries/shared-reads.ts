import { type FindRows, prepareLookup } from '../../database/bulk.js';
import { oldestFirst } from '../../database/sortable-ids.js';
import { defineTable } from '../../database/table.js';
import type { OrderAddress } from '../../rules/orders/order-operation.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { groupBy } from '../../toolkit/group-by.js';
import type { Store } from '../store.js';
import { orders } from '../tables.js';
import { readCampaigns } from './campaign-queries.js';

const orderAddresses = defineTable<Omit<OrderAddress, 'ticket'>>(orders.name, {
  id: 'key',
  campaignId: 'key',
  buyerId: 'key',
  teamId: 'key',
});

/** Single records by id, which a crowd asks for. All who ask at the same time share one statement. */
export function createSharedReads(store: Store) {
  const { database, lookups } = store;
  const ping = batchedLookup(() => database.query('snapshot', lookups.clock).then(() => new Map()));
  const byId = <Row extends { id: string }>(find: FindRows<Row>) =>
    batchedLookup(async (ids) => {
      const rows = await database.query('snapshot', find(ids.map((id) => [id])));
      return new Map(rows.map((row) => [row.id, row]));
    });
  const ordersOfPair = batchedLookup(async (pairs) => {
    const rows = await database.query('snapshot', lookups.ordersOfBuyers(pairs.map((pair) => pair.split('\n'))));
    return groupBy(rows, ({ buyerId, campaignId }) => `${buyerId}\n${campaignId}`);
  });
  return {
    /** Oldest first. */
    ordersOfBuyer: async (campaignId: string, buyerId: string) =>
      (await ordersOfPair(`${buyerId}\n${campaignId}`))?.sort(oldestFirst) ?? [],
    orderAddress: byId(prepareLookup(database.dialect, orderAddresses, { by: ['id'] })),
    campaign: batchedLookup((ids) => readCampaigns(store, ids)),
    /** Fails if the database does not answer. */
    ping: () => ping(''),
    order: byId(lookups.orders),
    refund: byId(lookups.refunds),
    team: byId(lookups.teams),
  };
}
