import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export const loopback = '127.0.0.1';

const handedOut = new Set<number>();

const canListenOn = (port: number) =>
  new Promise<boolean>((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, loopback, () => server.close(() => resolve(true)));
  });

/**
 * Picks below the range that the system gives to outgoing connections, one of which could otherwise take the port
 * while its server is starting or halted.
 */
export async function findFreePort(): Promise<number> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const port = randomInt(11_000, 32_000);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (await canListenOn(port)) return port;
  }
  throw new Error(`Found no free port on ${loopback}.`);
}
