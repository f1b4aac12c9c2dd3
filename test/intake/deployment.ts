import { afterAll, beforeAll, expect } from 'vitest';
import { intakeQueue } from '../../dist/admission/queued/intake-worker.js';
import { toMessage } from '../../dist/admission/queued/message.js';
import { AmqpConnection } from '../../dist/toolkit/amqp/amqp-connection.js';
import { rabbitmqQueue } from '../../dist/toolkit/queue/rabbitmq-queue.js';
import { redisQueue } from '../../dist/toolkit/queue/redis-queue.js';
import { toRedisAddress } from '../../dist/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../dist/toolkit/redis/redis-connection.js';
import { callersOf } from '../support/client.js';
import { until } from '../support/eventually.js';
import { testWithDatabase } from '../support/fresh-database.js';
import { scrape } from '../support/metrics.js';
import { startProcess } from '../support/running-onrush.js';
import { startRabbitmq } from '../support/servers/rabbitmq.js';
import { startRedis } from '../support/servers/redis.js';
import { secretsOf } from '../support/signed-tickets.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { longTimeouts } from '../support/timeouts.js';

/** A process is ready without Redis and RabbitMQ, if they are slow to let it in. */
export const untilConnected = (server) =>
  until(async () => {
    const open = Object.entries(await scrape(server)).filter(([name, on]) => on && name.startsWith('onrush_breaker'));
    expect(open).toEqual([]);
  });

/** Runs Redis, and RabbitMQ if asked, around a file's tests. `env` names them. `broker` is the one with the queue. */
export function useServers(queue: 'redis' | 'rabbitmq', env = {}) {
  const servers = { env: { ...longTimeouts, ...env }, redis: undefined, broker: undefined };
  if (!skipWithoutPackage('redis-server', `${queue}-server`)) return servers;
  beforeAll(async () => {
    const [redis, rabbitmq] = await Promise.all([startRedis(), queue === 'rabbitmq' ? startRabbitmq() : undefined]);
    Object.assign(servers, { redis, broker: rabbitmq ?? redis });
    Object.assign(servers.env, { ONRUSH_REDIS_URL: redis.url, ONRUSH_AMQP_URL: rabbitmq?.url });
  });
  afterAll(() => Promise.all([...new Set([servers.redis, servers.broker])].map((server) => server?.stop())));
  return servers;
}

/**
 * A test with a `database` to itself. `start` runs a process on that, and `openQueue` gives the test the processes'
 * queue, where a message that the test fails is dead at once by default. Afterwards the audit must be clean.
 */
export const testOn = ({ env }) =>
  testWithDatabase.extend({
    async start({ database }, use) {
      const started = [];
      await use(async (role = 'all', changes = {}) => {
        const server = await startProcess(database.url, { env: { ...env, ONRUSH_ROLE: role, ...changes } });
        const onrush = { role, server, ...callersOf(server) };
        started.push(onrush);
        if (role !== 'worker') await untilConnected(server);
        return onrush;
      });
      const api = started.find(({ role, server }) => role !== 'worker' && server.isRunning());
      const audit = await api?.shop.read('/v1/audit').catch((error) => error);
      await Promise.all(started.map(({ server }) => server.kill()));
      expect(audit).toEqual({ ok: true, problems: [], warnings: [] });
    },

    async openQueue({ database }, use) {
      const opened = [];
      await use(async (options = { ...intakeQueue, retryDelaysMs: [] }) => {
        const { namespace } = await secretsOf(database);
        const [connection, queueOn] = env.ONRUSH_AMQP_URL
          ? [new AmqpConnection(env.ONRUSH_AMQP_URL, namespace), rabbitmqQueue]
          : [new RedisConnection(toRedisAddress(env.ONRUSH_REDIS_URL), namespace), redisQueue];
        await connection.start();
        await until(() => connection.dependency.run(async () => {}));
        const queue = queueOn(connection, options);
        opened.push(queue, connection);
        return queue;
      });
      for (const one of opened) await one.close();
    },
  });

/** A message of the queue, with a plain claim for each ticket. */
export const messageOf = (tickets) =>
  toMessage(
    tickets.map((ticket) => ({
      ticket,
      request: {},
      idempotencyKey: null,
      fingerprint: null,
      byShop: false,
      hasPass: false,
      inRollout: true,
    })),
  );
