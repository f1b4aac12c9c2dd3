import { LRUCache } from 'lru-cache';
import type { FindRows } from '../../database/bulk.js';
import type { Connections } from '../../database/database.js';
import { type Page, pageAmong, selectPage, toPage } from '../../database/page-of-rows.js';
import { limited } from '../../database/statement.js';
import type { OrderQuery, OrderView } from '../../protocol/orders.js';
import { isRehearsal } from '../../protocol/rehearsals.js';
import { type Order, orderView } from '../../rules/orders/order.js';
import { batchedLookup } from '../../toolkit/batched-lookup.js';
import { groupBy } from '../../toolkit/group-by.js';
import { sharedPages } from '../../toolkit/shared-pages.js';
import type { Store } from '../store.js';
import { orders } from '../tables.js';
import { orderListing } from './order-queries.js';

export type BuyerQuery = OrderQuery & { buyerId: string };

/** Nearly every buyer has no more orders than this. */
const few = 20;

/** Gives all the orders of a key, which is the columns of `find` joined by line breaks. Gives nothing if they are many. */
function lookUpFew(connections: Connections, find: FindRows<Order>, keyOf: (order: Order) => string) {
  const withMany = new LRUCache<string, true>({ max: 10_000 });
  const lookUp = batchedLookup(async (wanted) => {
    // A result that is cut short shows at least one key to have many, and is read again without it.
    for (;;) {
      const keys = wanted.filter((key) => !withMany.has(key));
      if (keys.length === 0) return new Map<string, Order[]>();
      const most = keys.length * few;
      const rows = await connections.query('snapshot', limited(find(keys.map((key) => key.split('\n'))), most + 1));
      const byKey = groupBy(rows, keyOf);
      if (rows.length <= most) return new Map(keys.map((key) => [key, byKey.get(key) ?? []]));
      for (const [key, { length }] of byKey) if (length > few) withMany.set(key, true);
    }
  });
  return (key: string): Promise<Order[] | undefined> | undefined => (withMany.has(key) ? undefined : lookUp(key));
}

/** A page of one buyer's orders. A crowd shares one statement, and those who have many orders take turns. */
export function createOrdersOfBuyer(
  { database: { dialect }, lookups }: Store,
  connections: Connections,
): (query: BuyerQuery) => Promise<Page<OrderView>> {
  const inCampaign = lookUpFew(
    connections,
    lookups.ordersOfBuyers,
    ({ buyerId, campaignId }) => `${buyerId}\n${campaignId}`,
  );
  const anywhere = lookUpFew(connections, lookups.ordersOfBuyersAnywhere, ({ buyerId }) => buyerId);
  const ofMany = sharedPages(4, async (queries: BuyerQuery[]) =>
    connections.read(queries.map((query) => selectPage(dialect, orders, query, orderListing(query)))),
  );

  return async (query) => {
    const { buyerId, campaignId, teamId, state } = query;
    const all = await (campaignId === undefined ? anywhere(buyerId) : inCampaign(`${buyerId}\n${campaignId}`));
    const matches = (order: Order): boolean =>
      order.state === (state ?? order.state) &&
      order.teamId === (teamId ?? order.teamId) &&
      !isRehearsal(order.campaignId);
    const rows = all ? pageAmong(all.filter(matches), query) : await ofMany(query);
    return toPage(rows, query.limit, ({ id }) => id, orderView);
  };
}
