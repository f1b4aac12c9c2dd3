// Each unit is a row, and a claim takes any that is not locked, so claims do not wait for each other. As Shopify has
// described, only a small pool of rows exists, and it is refilled from the campaign's stock.
import { serve } from './serve.js';
import { createTables, insertCampaign, insertOrder, newOrder, type Order } from './tables.js';

const poolSize = 1000;
const refillSize = poolSize / 2;

const sql = await createTables();
await sql.execute('CREATE TABLE units (campaign_id varchar(64), number integer, PRIMARY KEY (campaign_id, number))');

const findUnit = 'SELECT number FROM units WHERE campaign_id = ? ORDER BY number LIMIT 1 FOR UPDATE SKIP LOCKED';

/** PostgreSQL can do it all in one statement. */
async function takeInOneStatement({ id, campaignId, buyerId, createdAtMs }: Order): Promise<boolean> {
  const { changed } = await sql.execute(
    `WITH taken AS (DELETE FROM units WHERE campaign_id = ? AND number = (${findUnit}) RETURNING campaign_id)
     INSERT INTO orders (id, campaign_id, buyer_id, created_at) SELECT ?, campaign_id, ?, ? FROM taken`,
    [campaignId, campaignId, id, buyerId, createdAtMs],
  );
  return changed > 0;
}

const takeInTransaction = (order: Order): Promise<boolean> =>
  sql.transaction(async (execute) => {
    const [unit] = (await execute(findUnit, [order.campaignId])).rows;
    if (!unit) return false;
    await execute('DELETE FROM units WHERE campaign_id = ? AND number = ?', [order.campaignId, Number(unit.number)]);
    await insertOrder(execute, order);
    return true;
  });

const take = sql.engine === 'postgres' ? takeInOneStatement : takeInTransaction;

/** Gives false if there is no stock left to make rows of. */
const refill = (campaignId: string): Promise<boolean> =>
  sql.transaction(async (execute) => {
    const { rows } = await execute('SELECT stock FROM campaigns WHERE id = ? FOR UPDATE', [campaignId]);
    const stock = Number(rows[0]?.stock ?? 0);
    const count = Math.min(stock, refillSize);
    if (count === 0) return false;
    await execute('UPDATE campaigns SET stock = stock - ? WHERE id = ?', [count, campaignId]);
    const units = Array.from({ length: count }, (_, place) => [campaignId, -stock + place]);
    await execute(`INSERT INTO units VALUES ${units.map(() => '(?, ?)').join()}`, units.flat());
    return true;
  });

const pools = new Map<string, { claims: number; refilled: Promise<boolean> }>();

await serve({
  async createCampaign(id, stock) {
    await insertCampaign(sql.execute, id, stock);
    await refill(id);
    pools.set(id, { claims: 0, refilled: Promise.resolve(await refill(id)) });
  },
  async claim(campaignId, buyerId) {
    const pool = pools.get(campaignId);
    if (!pool) return undefined;
    if (++pool.claims % refillSize === 0) pool.refilled = refill(campaignId);
    const order = newOrder(campaignId, buyerId);
    return (await take(order)) || ((await pool.refilled) && (await take(order))) ? order : undefined;
  },
});
