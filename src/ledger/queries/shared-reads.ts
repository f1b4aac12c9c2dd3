import { type FindRows, prepareLookup } from '../../database/bulk.js';
import { defineTable } from '../../database/table.js';
import type { OrderAddress } from '../../rules/orders/order-operation.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import type { Store } from '../store.js';
import { orders } from '../tables.js';

const orderAddresses = defineTable<OrderAddress>(orders.name, {
  id: 'key',
  campaignId: 'key',
  buyerId: 'key',
  teamId: 'key',
});

/** Single records by id, which a crowd asks for. All who ask at the same time share one statement. */
export function createSharedReads({ database, lookups }: Store) {
  const byId = <Row extends { id: string }>(find: FindRows<Row>) =>
    batchedLookup(async (ids) => {
      const rows = await database.query('snapshot', find(ids.map((id) => [id])));
      return new Map(rows.map((row) => [row.id, row]));
    });
  return {
    orderAddress: byId(prepareLookup(database.dialect, orderAddresses, { by: ['id'] })),
    order: byId(lookups.orders),
    refund: byId(lookups.refunds),
    team: byId(lookups.teams),
  };
}
