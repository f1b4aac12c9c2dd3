import { startProxy } from '../faults/proxy.js';
import { createDatabase } from '../support/servers/databases.js';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import type { HttpServer } from '../support/servers/http-server.js';
import { startOnrush } from '../support/servers/onrush.js';
import { startRabbitmq } from '../support/servers/rabbitmq.js';
import { startRedis } from '../support/servers/redis.js';
import { replications } from '../support/servers/replication.js';
import { startZookeeper } from '../support/servers/zookeeper.js';
import { buildReleased, released } from '../upgrades/released.js';
import { type Product, products, startOnSmallDisks } from './databases.js';
import { until } from './patience.js';
import { startReplicated } from './replicated.js';
import { createAmqpConsumer, startWebhookReceiver } from './subscribers.js';

/** Each lays the deployment out for faults of its own. Only PostgreSQL has small disks. */
export const scenarios = ['failover', 'full-disk', 'upgrade'] as const;

export type Scenario = (typeof scenarios)[number];

export interface Layout {
  database: Product;
  scenario?: Scenario;
  /** With no Redis, RabbitMQ or ZooKeeper, which take long to start. */
  bare?: boolean;
  /** Lets commits go without the standby, to show what is then lost. */
  synchronous?: boolean;
}

export const packagesFor = ({ database, bare }: Layout) => [
  ...products[database].debianPackages,
  ...(bare ? [] : (['redis-server', 'rabbitmq-server', 'zookeeper'] as const)),
];

function startDatabase({ database, scenario, synchronous }: Layout) {
  if (scenario === 'failover') return startReplicated(replications[database], { synchronous });
  return scenario === 'full-disk' ? startOnSmallDisks() : products[database].start();
}

async function startOtherServers() {
  const [redis, rabbitmq, zookeeper] = await Promise.all([startRedis(), startRabbitmq(), startZookeeper()]);
  return { redis, rabbitmq, zookeeper };
}

/** A place for one Onrush process, with a port that outlasts it and a proxy of its own to the database. */
async function startNode(databaseUrl: string, env: Record<string, string>, program: string | undefined) {
  const [proxy, port] = await Promise.all([startProxy(databaseUrl), findFreePort()]);
  const launch = async () =>
    node.lives.unshift(await startOnrush({ databaseUrl: proxy.url, port, env, program: node.program }));
  const node = {
    url: `http://${loopback}:${port}`,
    proxy,
    /** Set while the released version is installed here. */
    program,
    /** Every process that has run here, the latest first. */
    lives: [] as HttpServer[],
    /** Those that were asked to stop. */
    stopped: new Set<HttpServer>(),
    /** As a supervisor would: a process does not start while the database is away. */
    start: () => until('a process had started', launch, 1000),
  };
  await node.start();
  return node;
}

/** Two processes, every server that Onrush can use, and a subscriber of each transport. */
export async function startDeployment(layout: Layout) {
  const { scenario, bare } = layout;
  const [database, others, webhook] = await Promise.all([
    startDatabase(layout),
    bare ? undefined : startOtherServers(),
    startWebhookReceiver(),
    scenario === 'upgrade' && buildReleased(),
  ]);
  const amqp = others && createAmqpConsumer(others.rabbitmq.url);
  await amqp?.listen();
  const databaseUrl = await createDatabase(
    scenario === 'failover' ? replications[layout.database].forClients(database.url) : database.url,
  );
  const env = {
    ONRUSH_REDIS_URL: others?.redis.url,
    ONRUSH_AMQP_URL: others?.rabbitmq.url,
    ONRUSH_ZOOKEEPER_URL: others?.zookeeper.url,
  };
  const program = scenario === 'upgrade' ? released.program : undefined;
  const nodes = await Promise.all([startNode(databaseUrl, env, program), startNode(databaseUrl, env, program)]);

  async function stop(): Promise<void> {
    await Promise.all(nodes.map(({ lives }) => lives[0].kill()));
    for (const { proxy } of nodes) proxy.close();
    await Promise.all([database, webhook, ...Object.values(others ?? {})].map((server) => server.stop()));
  }

  return { nodes, database, ...others, webhook, amqp, subscribers: amqp ? [webhook, amqp] : [webhook], stop };
}

export type Deployment = Awaited<ReturnType<typeof startDeployment>>;
export type Node = Deployment['nodes'][number];
