import type { AddressInfo, Socket } from 'node:net';
import { hostname } from 'node:os';
import type { Api } from '../http/services.js';

const drainMs = 20_000;

export interface Listening {
  url: string;
  /** The host and port at which another machine is likely to reach it. */
  address: string;
  /** Stops listening, and resolves once the requests in flight have been answered. */
  drain(): Promise<void>;
}

export async function listen(api: Api, host: string, port: number): Promise<Listening> {
  const { server } = api;
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  // The kernel cuts the backlog down to its own limit.
  await api.listen({ host, port, backlog: 65_535 }).catch((error: Error) => {
    throw new Error(`Cannot listen on ${host} port ${port} (ONRUSH_HOST, ONRUSH_PORT). ${error.message}`);
  });

  // A connection stays open after its last answer, and Node does not count one that never spoke as idle.
  function closeIdle(): void {
    server.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  const at = (name: string): string =>
    `${name.includes(':') ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;

  return {
    url: `http://${at(host)}`,
    address: at(host === '0.0.0.0' || host === '::' ? hostname() : host),
    async drain() {
      const closingIdle = setInterval(closeIdle, 50);
      const givingUp = setTimeout(() => server.closeAllConnections(), drainMs);
      await api.close();
      clearInterval(closingIdle);
      clearTimeout(givingUp);
    },
  };
}
