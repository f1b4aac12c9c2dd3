// Redis and a queue, as tutorials have it: ten consumers, with one insert for each order.
import { queue, serveFromRedis } from './redis-in-front.js';
import { createTables, insertOrder } from './tables.js';

const consumers = 10;

const sql = await createTables();

await serveFromRedis(async (broker, onStored) => {
  for (let count = 0; count < consumers; count++) {
    const channel = await broker.createChannel();
    await channel.prefetch(1);
    await channel.consume(queue, async (message) => {
      if (!message) return;
      await insertOrder(sql.execute, JSON.parse(message.content.toString()));
      channel.ack(message);
      onStored(1);
    });
  }
});
