import { join } from 'node:path';
import { launch } from '../test/support/servers/child-process.js';
import { findFreePort } from '../test/support/servers/free-port.js';
import { type HttpServer, waitForReadyz } from '../test/support/servers/http-server.js';
import { buyerSecret, runOnrush, startOnrush } from '../test/support/servers/onrush.js';
import { startRabbitmq } from '../test/support/servers/rabbitmq.js';
import { startRedis } from '../test/support/servers/redis.js';
import { callAsShop } from './shop.js';

export const designTitles = {
  floor: 'Floor',
  'row-lock': 'Row lock',
  'conditional-update': 'Conditional update',
  'redis-queue': 'Redis + queue',
  onrush: 'Onrush',
} as const;
export type DesignName = keyof typeof designTitles;

export interface RunningDesign {
  server: HttpServer;
  ordersTable: string;
  /** For a design that answers before it stores: resolves when it has caught up. */
  drained?(): Promise<unknown>;
  /** Throws if the design's own check of its data fails. */
  audit?(): Promise<void>;
  stop(): Promise<unknown>;
}

async function startRival(name: DesignName, env: Record<string, string | undefined>): Promise<RunningDesign> {
  const port = await findFreePort();
  const child = launch(process.execPath, ['--import', 'tsx', join(import.meta.dirname, 'rivals', `${name}.ts`)], {
    cwd: import.meta.dirname,
    env: { ...process.env, ...env, RIVAL_PORT: String(port), RIVAL_BUYER_SECRET: buyerSecret },
  });
  return { server: await waitForReadyz(child, port), ordersTable: 'orders', stop: child.kill };
}

/** Redis and RabbitMQ live for one run, so that they take nothing from the other designs. */
async function startRedisQueue(env: Record<string, string | undefined>): Promise<RunningDesign> {
  const [redis, rabbitmq] = await Promise.all([startRedis(), startRabbitmq()]);
  const rival = await startRival('redis-queue', {
    ...env,
    RIVAL_REDIS_URL: redis.url,
    RIVAL_AMQP_URL: rabbitmq.url,
  });
  return {
    ...rival,
    drained: () => callAsShop(rival.server.url, 'GET', '/drained'),
    async stop() {
      await rival.stop();
      await Promise.all([redis.stop(), rabbitmq.stop()]);
    },
  };
}

async function startOwn(databaseUrl: string | undefined, nodeFlags: string[]): Promise<RunningDesign> {
  const server = await startOnrush({ databaseUrl, nodeFlags });
  return {
    server,
    ordersTable: 'onrush_orders',
    async audit() {
      const { code, output } = await runOnrush(['audit'], { databaseUrl });
      if (code !== 0) throw new Error(`onrush audit failed:\n${output}`);
    },
    // A profile is written only on an orderly exit.
    stop: server.terminate,
  };
}

export function startDesign(name: DesignName, databaseUrl: string | undefined, nodeFlags: string[]) {
  if (name === 'onrush') return startOwn(databaseUrl, nodeFlags);
  const env = { RIVAL_DATABASE_URL: databaseUrl };
  return name === 'redis-queue' ? startRedisQueue(env) : startRival(name, env);
}
