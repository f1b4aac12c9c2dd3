import { join } from 'node:path';
import { launch } from '../test/support/servers/child-process.js';
import { findFreePort } from '../test/support/servers/free-port.js';
import { type HttpServer, waitForReadyz } from '../test/support/servers/http-server.js';
import { buyerSecret, runOnrush, startOnrush } from '../test/support/servers/onrush.js';
import type { ServerUrls } from './servers.js';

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

async function startOwn(
  databaseUrl: string | undefined,
  urls: ServerUrls,
  nodeFlags: string[],
): Promise<RunningDesign> {
  const env = { ONRUSH_REDIS_URL: urls.redis, ONRUSH_AMQP_URL: urls.rabbitmq };
  const server = await startOnrush({ databaseUrl, nodeFlags, env });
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

export function startDesign(name: DesignName, databaseUrl: string | undefined, urls: ServerUrls, nodeFlags: string[]) {
  if (name === 'onrush') return startOwn(databaseUrl, urls, nodeFlags);
  return startRival(name, {
    RIVAL_DATABASE_URL: databaseUrl,
    RIVAL_REDIS_URL: urls.redis,
    RIVAL_AMQP_URL: urls.rabbitmq,
  });
}
