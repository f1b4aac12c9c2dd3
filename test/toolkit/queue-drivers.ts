import { AmqpConnection } from '../../src/toolkit/amqp/amqp-connection.js';
import { rabbitmqQueue } from '../../src/toolkit/queue/rabbitmq-queue.js';
import { redisQueue } from '../../src/toolkit/queue/redis-queue.js';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../src/toolkit/redis/redis-connection.js';

/** A queue on the server that the URL names. */
export async function openQueue(url, namespace, options) {
  const address = toRedisAddress(url);
  const connection = address ? new RedisConnection(address, namespace) : new AmqpConnection(url, namespace);
  await connection.start();
  const queue =
    connection instanceof RedisConnection ? redisQueue(connection, options) : rabbitmqQueue(connection, options);
  return {
    queue,
    async close() {
      await queue.close();
      await connection.close();
    },
  };
}
