// Each claim is a transaction that takes a unit if one is left, in one statement, and inserts the order.
import { serve } from './serve.js';
import { createTables, insertCampaign, insertOrder, newOrder } from './tables.js';

const sql = await createTables();
const takeUnit = 'UPDATE campaigns SET stock = stock - 1 WHERE id = ? AND stock > 0';

await serve({
  createCampaign: (id, stock) => insertCampaign(sql.execute, id, stock),
  claim: (campaignId, buyerId) =>
    sql.transaction(async (execute) => {
      if ((await execute(takeUnit, [campaignId])).changed === 0) return undefined;
      const order = newOrder(campaignId, buyerId);
      await insertOrder(execute, order);
      return order;
    }),
});
