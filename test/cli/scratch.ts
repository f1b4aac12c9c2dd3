import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import { waitForReadyz } from '../support/servers/http-server.js';
import { createTemporaryFolder } from '../support/servers/temporary-folder.js';
import { launchScript } from './shell.js';

// Each of these lasts until the end of the test that asks for it.

export function scratchFolder(): string {
  const folder = createTemporaryFolder('scratch');
  onTestFinished(folder.remove);
  return folder.path;
}

/** Types a command that serves into a new terminal, where nothing is set but a free port and `variables`. */
export async function serveBy(command: string, cwd: string, variables: Record<string, string> = {}) {
  const port = await findFreePort();
  const child = launchScript(`exec ${command}`, cwd, { ONRUSH_PORT: String(port), ...variables });
  onTestFinished(async () => void (await child.kill()));
  return waitForReadyz(child, port);
}

/** A port whose listener hangs up on everybody. */
export async function takenPort(): Promise<number> {
  const listener = createServer((socket) => socket.destroy()).listen(0, loopback);
  await once(listener, 'listening');
  onTestFinished(() => void listener.close());
  return (listener.address() as AddressInfo).port;
}
