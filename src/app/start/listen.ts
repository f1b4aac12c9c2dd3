import { type AddressInfo, Server, type Socket } from 'node:net';
import { hostname } from 'node:os';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { IsTrustedProxy } from '../../http/callers/client-address.js';
import type { Api } from '../../http/services.js';

const drainMs = 20_000;

/** Longer than the gateway keeps an idle connection. */
const handOverMs = 4000;

export async function listen(api: Api, host: string, port: number, isProxy?: IsTrustedProxy) {
  const { server } = api;
  const sockets = new Set<Socket>();
  let accepted = 0;
  server.on('connection', (socket) => {
    accepted++;
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  // The kernel cuts the backlog down to its own limit.
  await api.listen({ host, port, backlog: 65_535 }).catch((error: Error) => {
    throw new Error(`Cannot listen on ${host} port ${port} (ONRUSH_HOST, ONRUSH_PORT). ${error.message}`);
  });

  // A connection stays open after its last answer, and Node does not count one that never spoke as idle.
  function closeIdle(): void {
    server.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  /**
   * A proxy cannot send a POST again if its connection closes under it. So new connections are refused, which sends it
   * elsewhere, and each that it has is closed with an answer, or by the proxy itself.
   */
  async function handOver(isProxy: IsTrustedProxy): Promise<void> {
    const untilMs = performance.now() + handOverMs;
    // Connections that wait to be accepted would be reset, and Node accepts one in each turn.
    for (let before = -1; before < accepted && performance.now() < untilMs; ) {
      before = accepted;
      await nextTurn().then(nextTurn);
    }
    // The HTTP server's own `close` would drop the idle connections.
    Server.prototype.close.call(server);
    server.prependListener('request', (_, response) => response.setHeader('connection', 'close'));
    const ofProxy = ({ remoteAddress }: Socket): boolean => remoteAddress !== undefined && isProxy(remoteAddress, 0);
    while (performance.now() < untilMs && [...sockets].some(ofProxy)) await sleep(50);
  }

  async function readWhatIsWaiting(): Promise<void> {
    const untilMs = performance.now() + handOverMs;
    const { peers } = api.door;
    do {
      while (peers.arePaused && performance.now() < untilMs) await sleep(10);
      await nextTurn().then(nextTurn);
    } while (peers.arePaused && performance.now() < untilMs);
  }

  const at = (name: string): string =>
    `${name.includes(':') ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;

  return {
    url: `http://${at(host)}`,
    /** The host and port at which another machine is likely to reach it. */
    address: at(host === '0.0.0.0' || host === '::' ? hostname() : host),
    /** Stops listening, and resolves once the requests in flight have been answered. */
    async drain() {
      const givingUp = setTimeout(() => server.closeAllConnections(), drainMs);
      if (isProxy) await handOver(isProxy);
      await readWhatIsWaiting();
      const closingIdle = setInterval(closeIdle, 50);
      await api.close();
      clearInterval(closingIdle);
      clearTimeout(givingUp);
    },
  };
}
