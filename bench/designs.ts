import { join } from 'node:path';
import { launch } from '../test/support/servers/child-process.js';
import { findFreePort } from '../test/support/servers/free-port.js';
import { type HttpServer, waitForReadyz } from '../test/support/servers/http-server.js';
import { buyerSecret, runOnrush, startOnrush } from '../test/support/servers/onrush.js';
import { type RuntimeName, runtimePath } from '../test/support/servers/runtimes.js';
import { buildReleased, released } from '../test/upgrades/released.js';
import type { ServerUrls } from './servers.js';

export const designTitles = {
  floor: 'Floor',
  'row-lock': 'Row lock',
  'conditional-update': 'Conditional update',
  'unit-rows': 'A row for each unit',
  'redis-queue': 'Redis + queue',
  'tuned-queue': 'Redis + queue, tuned',
  released: 'Onrush 0.1.0',
  onrush: 'Onrush',
} as const;
export type DesignName = keyof typeof designTitles;

/** These answer before the order is stored. */
export const usesQueue = (design: DesignName): boolean => design === 'redis-queue' || design === 'tuned-queue';

export interface RunningDesign {
  server: HttpServer;
  ordersTable: string;
  /** Throws if the design's own check of its data fails. */
  audit?(): Promise<void>;
  stop(): Promise<unknown>;
}

export interface Setting {
  databaseUrl: string | undefined;
  urls: ServerUrls;
  runtime: RuntimeName;
  nodeFlags: string[];
}

async function startRival(name: DesignName, { databaseUrl, urls, runtime }: Setting): Promise<RunningDesign> {
  const port = await findFreePort();
  const source = join(import.meta.dirname, 'rivals', `${name}.ts`);
  const child = launch(runtimePath(runtime), ['--import', 'tsx', source], {
    cwd: import.meta.dirname,
    env: {
      ...process.env,
      RIVAL_DATABASE_URL: databaseUrl,
      RIVAL_REDIS_URL: urls.redis,
      RIVAL_AMQP_URL: urls.rabbitmq,
      RIVAL_PORT: String(port),
      RIVAL_BUYER_SECRET: buyerSecret,
    },
  });
  return { server: await waitForReadyz(child, port), ordersTable: 'orders', stop: child.kill };
}

async function startOwn({ urls, ...options }: Setting & { program?: string }): Promise<RunningDesign> {
  const env = { ONRUSH_REDIS_URL: urls.redis, ONRUSH_AMQP_URL: urls.rabbitmq };
  const server = await startOnrush({ ...options, env });
  return {
    server,
    ordersTable: 'onrush_orders',
    async audit() {
      const { code, output } = await runOnrush(['audit'], { ...options, nodeFlags: [] });
      if (code !== 0) throw new Error(`onrush audit failed:\n${output}`);
    },
    // A profile is written only on an orderly exit.
    stop: server.terminate,
  };
}

export async function startDesign(name: DesignName, setting: Setting): Promise<RunningDesign> {
  if (name === 'onrush') return startOwn(setting);
  if (name !== 'released') return startRival(name, setting);
  await buildReleased();
  return startOwn({ ...setting, ...released, nodeFlags: [] });
}
