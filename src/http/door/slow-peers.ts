import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { refuseOnSocket } from '../answers/failures.js';

const patienceMs = limits.slowPeerSeconds * 1000;

const tooSlow = new Refusal(
  'invalid_request',
  `The body came too slowly. It may take ${limits.slowPeerSeconds} s, and a second more for every ${limits.slowBodyBytesPerSecond} bytes.`,
);

/**
 * Closes connections that send a body too slowly, or stop reading an answer. Node's own limit is one for all requests,
 * and has to allow for the largest upload. One look each second spares every request a timer.
 */
export function dropSlowPeers(server: Server): void {
  const lastRequests = new Map<Socket, IncomingMessage | undefined>();
  const unfinished = new WeakMap<IncomingMessage, { sinceMs: number; bytesBefore: number }>();

  function check(request: IncomingMessage | undefined, socket: Socket): void {
    // Node's time-out sees the progress of a long write. It is lifted when the answer has gone.
    if (socket.writableLength > 0 && !socket.timeout) socket.setTimeout(patienceMs);
    // An idle connection need not keep its last request in memory.
    if (request?.complete) lastRequests.set(socket, undefined);
    if (!request || request.complete) return;
    const start = unfinished.get(request);
    // While bytes lie unread, it is the sender who is kept waiting.
    if (!start || request.readableLength > 0) {
      unfinished.set(request, { sinceMs: performance.now(), bytesBefore: socket.bytesRead });
      return;
    }
    const earnedMs = ((socket.bytesRead - start.bytesBefore) / limits.slowBodyBytesPerSecond) * 1000;
    if (performance.now() - start.sinceMs > patienceMs + earnedMs) refuseOnSocket(socket, tooSlow);
  }

  server.on('connection', (socket) => socket.once('close', () => lastRequests.delete(socket)));
  server.on('request', (request) => lastRequests.set(request.socket, request));
  const looking = setInterval(() => lastRequests.forEach(check), 1000).unref();
  server.once('close', () => clearInterval(looking));
}
