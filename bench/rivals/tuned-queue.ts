// Redis and a queue, as a careful team runs it: one consumer inserts many orders at once, and acknowledges them together.
import type { Message } from 'amqplib';
import { queue, serveFromRedis } from './redis-in-front.js';
import { createTables, type Order } from './tables.js';

const prefetch = 1000;
const rowsPerInsert = 500;

const sql = await createTables();

/** A message may be delivered twice, so an order that exists is passed over. */
function insertOrders(orders: Order[]): Promise<unknown> {
  const into = 'INTO orders (id, campaign_id, buyer_id, created_at)';
  const fields = ['id', 'campaignId', 'buyerId', 'createdAtMs'] as const;
  if (sql.engine === 'mysql')
    return sql.execute(`INSERT IGNORE ${into} VALUES ?`, [orders.map((order) => fields.map((field) => order[field]))]);
  return sql.execute(
    `INSERT ${into} SELECT unnest(?::text[]), unnest(?::text[]), unnest(?::text[]), unnest(?::bigint[]) ON CONFLICT DO NOTHING`,
    fields.map((field) => orders.map((order) => order[field])),
  );
}

await serveFromRedis(async (broker, onStored) => {
  const channel = await broker.createChannel();
  const waiting: Message[] = [];
  let isStoring = false;

  async function store(): Promise<void> {
    while (waiting.length > 0) {
      const messages = waiting.splice(0, rowsPerInsert);
      await insertOrders(messages.map(({ content }) => JSON.parse(content.toString())));
      channel.ack(messages.at(-1) as Message, true);
      onStored(messages.length);
    }
    isStoring = false;
  }

  await channel.prefetch(prefetch);
  await channel.consume(queue, (message) => {
    if (!message) return;
    waiting.push(message);
    if (!isStoring) setImmediate(store);
    isStoring = true;
  });
});
