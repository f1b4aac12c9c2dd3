import { IncomingMessage } from 'node:http';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import { encode } from '../../notifications/live/viewer.js';
import { limits } from '../../protocol/limits.js';
import { busy, Refusal } from '../../protocol/problems.js';
import { toTimestamp } from '../../rules/timestamps.js';
import { refuse } from '../answers.js';
import type { VerifyBuyerToken } from '../buyer-tokens.js';
import { refuseOnSocket } from '../failures.js';
import type { Api, Services } from '../services.js';
import { Connection } from './connection.js';

const path = '/v1/live';
const goingAway = 1001;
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
    return this.offersUpgrade && this.url === path && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

export function liveSockets(api: Api, { live, ledger }: Services, verifyToken: VerifyBuyerToken): void {
  const server = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: limits.socketMessageBytes });
  const connections = new Set<Connection>();

  api.server.on('upgrade', (request, socket, head) => {
    if (connections.size >= limits.sockets) return refuseOnSocket(socket, busy);
    server.handleUpgrade(request, socket, head, (webSocket) => {
      const connection = new Connection(webSocket, live, verifyToken);
      connections.add(connection);
      webSocket.once('close', () => connections.delete(connection));
    });
  });

  // Each second a share of the sockets gets its heartbeat, so that a large crowd is no large pause.
  let round: Connection[] = [];
  let second = 0;
  const beating = setInterval(() => {
    if (second === 0) round = [...connections];
    const heartbeat = encode({ type: 'heartbeat', serverTime: toTimestamp(ledger.store.database.now()) });
    for (let place = second; place < round.length; place += limits.heartbeatSeconds) round[place]?.beat(heartbeat);
    second = (second + 1) % limits.heartbeatSeconds;
  }, 1000).unref();

  api.addHook('preClose', async () => {
    clearInterval(beating);
    server.close();
    for (const { socket } of connections) socket.close(goingAway);
    setTimeout(() => {
      for (const { socket } of connections) socket.terminate();
    }, 1000).unref();
  });

  api.get(
    path,
    {
      config: { access: 'open' },
      schema: {
        tags: ['Events'],
        operationId: 'watchLive',
        summary: "A WebSocket: a campaign's stock, and a buyer's own orders, teams and place in line",
        response: { 101: z.undefined().describe('The manual describes the messages.') },
      },
    },
    async (_, reply) => refuse(reply, notASocket),
  );
}
