import { tmpdir } from 'node:os';
import { expect, vi } from 'vitest';
import type { Child } from '../support/servers/child-process.js';
import { runScript } from './shell.js';

/** Runs the commands that a first start prints in another terminal, as they say, and expects an order of them. */
export async function expectFirstClaimToWin(server: Child): Promise<void> {
  await vi.waitFor(() => expect(server.output()).toContain('/claims'), 10_000);
  const commands = /another terminal:\n\n((?: {2}.*\n)+)/.exec(server.output())?.[1];
  const { stdout } = await runScript(String(commands), tmpdir());
  expect(stdout).toMatch(/"buyerId":"alice".*"state":"held"/);
}

export const statusWithKey = async (url: string, key: string, path = '/v1/campaigns'): Promise<number> =>
  (await fetch(url + path, { headers: { authorization: `Bearer ${key}` } })).status;
