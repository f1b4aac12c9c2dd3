// Each claim is a transaction that locks the stock row, reads it, updates it and inserts the order.
import { serve } from './serve.js';
import { createTables, insertCampaign, insertOrder, newOrder } from './tables.js';

const sql = await createTables();

await serve({
  createCampaign: (id, stock) => insertCampaign(sql.execute, id, stock),
  claim: (campaignId, buyerId) =>
    sql.transaction(async (execute) => {
      const { rows } = await execute('SELECT stock FROM campaigns WHERE id = ? FOR UPDATE', [campaignId]);
      if (!rows[0]?.stock) return undefined;
      await execute('UPDATE campaigns SET stock = stock - 1 WHERE id = ?', [campaignId]);
      const order = newOrder(campaignId, buyerId);
      await insertOrder(execute, order);
      return order;
    }),
});
