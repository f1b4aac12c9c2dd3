import { startProxy } from '../faults/proxy.js';
import { databaseServers } from '../support/servers/database-servers.js';
import { createDatabase } from '../support/servers/databases.js';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import type { HttpServer } from '../support/servers/http-server.js';
import { startOnrush } from '../support/servers/onrush.js';
import { startRabbitmq } from '../support/servers/rabbitmq.js';
import { startRedis } from '../support/servers/redis.js';
import { startZookeeper } from '../support/servers/zookeeper.js';
import { until } from './patience.js';
import { createAmqpConsumer, startWebhookReceiver } from './subscribers.js';

export type Engine = keyof typeof databaseServers;

export const packagesFor = (engine: Engine) =>
  [databaseServers[engine].debianPackage, 'redis-server', 'rabbitmq-server', 'zookeeper'] as const;

/** A place for one Onrush process, with a port that outlasts it and a proxy of its own to the database. */
async function startNode(databaseUrl: string, env: Record<string, string>) {
  const [proxy, port] = await Promise.all([startProxy(databaseUrl), findFreePort()]);
  const lives: HttpServer[] = [];
  const launch = async () => lives.unshift(await startOnrush({ databaseUrl: proxy.url, port, env }));
  /** As a supervisor would: a process does not start while the database is away. */
  const start = () => until('a process had started', launch, 1000);
  await start();
  return {
    url: `http://${loopback}:${port}`,
    proxy,
    /** Every process that has run here, the latest first. */
    lives,
    start,
  };
}

/** Two processes, every server that Onrush can use, and a subscriber of each transport. */
export async function startDeployment(engine: Engine) {
  const [database, redis, rabbitmq, zookeeper, webhook] = await Promise.all([
    databaseServers[engine].start(),
    startRedis(),
    startRabbitmq(),
    startZookeeper(),
    startWebhookReceiver(),
  ]);
  const amqp = createAmqpConsumer(rabbitmq.url);
  await amqp.listen();
  const databaseUrl = await createDatabase(database.url);
  const env = { ONRUSH_REDIS_URL: redis.url, ONRUSH_AMQP_URL: rabbitmq.url, ONRUSH_ZOOKEEPER_URL: zookeeper.url };
  const nodes = await Promise.all([startNode(databaseUrl, env), startNode(databaseUrl, env)]);

  async function stop(): Promise<void> {
    await Promise.all(nodes.map(({ lives }) => lives[0].kill()));
    for (const { proxy } of nodes) proxy.close();
    await Promise.all([database, redis, rabbitmq, zookeeper, webhook].map((server) => server.stop()));
  }

  return { nodes, database, redis, rabbitmq, zookeeper, webhook, amqp, stop };
}

export type Deployment = Awaited<ReturnType<typeof startDeployment>>;
export type Node = Deployment['nodes'][number];
