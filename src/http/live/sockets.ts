import { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { encode } from '../../notifications/live/viewer.js';
import { limits } from '../../protocol/limits.js';
import { liveDescription } from '../../protocol/live.js';
import { Refusal } from '../../protocol/problems.js';
import { toTimestamp } from '../../protocol/time.js';
import { FairShares } from '../../toolkit/fair-shares.js';
import { refuse } from '../answers/answers.js';
import type { VerifyBuyerToken } from '../callers/buyer-tokens.js';
import { networkOf } from '../callers/client-address.js';
import type { Api, Services } from '../services.js';
import { Connection } from './connection.js';

const path = '/v1/live';
const goingAway = 1001;
const full = new Refusal('busy', 'This process has all the sockets that it takes.');
const overShare = new Refusal('rate_limited', 'This address has too many sockets open.');
const notASocket = new Refusal(
  'invalid_request',
  `Open a WebSocket to ${path}, with no query. Send any token as a message.`,
);

/**
 * Once a server takes upgrades, Node hands it every request that offers one, and Java's HTTP client offers HTTP/2
 * with each call. A request of this class is an upgrade only if it is for the socket.
 */
export class SocketAwareRequest extends IncomingMessage {
  declare offersUpgrade: boolean;

  get upgrade(): boolean {
    return (
      this.offersUpgrade &&
      this.method === 'GET' &&
      this.url === path &&
      this.headers.upgrade?.toLowerCase() === 'websocket'
    );
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

/** Takes an upgrade through the route's hooks as any other request, so that it is limited and counted. */
function routeUpgrade(api: Api, request: IncomingMessage, socket: Socket, head: Buffer): void {
  socket.on('error', () => {}).unshift(head);
  const response = new ServerResponse(request);
  response.shouldKeepAlive = false;
  response.once('finish', () => socket.destroySoon());
  // It has a response already if the client has sent the upgrade behind a request that is still unanswered.
  try {
    response.assignSocket(socket);
  } catch {
    socket.destroy();
    return;
  }
  api.routing(request, response);
}

export function liveSockets(api: Api, { live, ledger }: Services, verifyToken: VerifyBuyerToken): void {
  const { door } = api;
  const server = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: limits.socketMessageBytes });
  const shares = new FairShares<string>(limits.sockets);
  // Each second one group gets its heartbeat, so that a large crowd is no large pause.
  const groups = Array.from({ length: limits.heartbeatSeconds }, () => new Set<Connection>());
  const groupAt = (place: number) => groups[place % groups.length] as Set<Connection>;
  const sockets = (): WebSocket[] => groups.flatMap((group) => [...group].map(({ socket }) => socket));
  let [opened, second] = [0, 0];

  function refusalFor(network: string): Refusal | undefined {
    if (shares.free <= 0 || !door.peers.hasRoomForSocket) return full;
    return shares.hasRoomFor(network) ? undefined : overShare;
  }

  function keep(socket: WebSocket, raw: Socket, network: string): void {
    const connection = new Connection(socket, live, verifyToken, door.letGo(raw));
    const group = groupAt(opened++).add(connection);
    shares.take(network, 1);
    socket.once('close', () => {
      group.delete(connection);
      shares.giveBack(network, 1);
    });
  }

  api.server.on('upgrade', (request, socket, head) => routeUpgrade(api, request, socket as Socket, head));

  const beating = setInterval(() => {
    const heartbeat = encode({ type: 'heartbeat', serverTime: toTimestamp(ledger.now()) });
    for (const connection of groupAt(second++)) connection.beat(heartbeat);
  }, 1000).unref();

  api.addHook('preClose', async () => {
    clearInterval(beating);
    server.close();
    for (const socket of sockets()) socket.close(goingAway);
    setTimeout(() => {
      for (const socket of sockets()) socket.terminate();
    }, 1000).unref();
  });

  api.get(
    path,
    {
      config: { access: 'open', limit: 'sockets' },
      schema: {
        tags: ['Events'],
        operationId: 'watchLive',
        summary: "A WebSocket: a campaign's stock, and a buyer's own orders, teams and place in line",
        description: liveDescription,
        response: { 101: z.undefined().describe('The socket is open.') },
      },
    },
    async ({ raw, ip }, reply) => {
      const network = networkOf(ip);
      const refusal = (raw as SocketAwareRequest).upgrade ? refusalFor(network) : notASocket;
      if (refusal?.code === 'rate_limited') reply.header('retry-after', limits.heartbeatSeconds);
      if (refusal) return refuse(reply, refusal);
      reply.hijack().raw.detachSocket(raw.socket);
      server.handleUpgrade(raw, raw.socket, Buffer.alloc(0), (socket) => keep(socket, raw.socket, network));
    },
  );
}
