import { expect, onTestFinished } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { callersOf } from '../support/client.js';
import { startProcess } from '../support/running-onrush.js';
import { queryOnce } from '../support/servers/databases.js';
import { runOnrush } from '../support/servers/onrush.js';
import type { ThrowawayServer } from '../support/servers/throwaway-server.js';

// What these start lasts until the end of the test.

export async function own<Server extends ThrowawayServer>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(server.stop);
  return server;
}

export async function serve(url: string, env = {}) {
  const server = await startProcess(url, { env });
  onTestFinished(async () => void (await server.kill()));
  return { server, ...callersOf(server) };
}

export async function expectToSell(url: string, env = {}) {
  const onrush = await serve(url, env);
  await onrush.buyer().win(await onrush.shop.create(flashSale()));
  return onrush;
}

export async function expectRefusal(databaseUrl: string, cause: string | RegExp, env = {}): Promise<void> {
  const { code, stderr } = await runOnrush(['serve', '--port', '0'], { databaseUrl, env });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(cause) });
  expect(stderr).not.toContain('throwaway');
}

export async function expectNoTables(url: string): Promise<void> {
  const schema = url.startsWith('postgres') ? 'current_schema()' : 'DATABASE()';
  expect(await queryOnce(url, `SELECT 1 FROM information_schema.tables WHERE table_schema = ${schema}`)).toEqual([]);
}

export async function restart(server: ThrowawayServer): Promise<void> {
  await server.halt();
  await server.resume();
}

/** The settings that the register of processes names as not durable. */
export const notDurableOf = async ({ shop }) =>
  (await shop.list('/v1/nodes')).map(({ dependencies }) => dependencies[0].notDurable);
