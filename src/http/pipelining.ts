import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { limits } from '../protocol/limits.js';

/**
 * Closes a connection that sends too far ahead of its answers. Node reads such requests for as long as they come, and
 * keeps them all. A refusal could go out only behind the answers that are being waited for.
 */
export function limitPipelining(server: Server): void {
  const sentAhead = new WeakMap<Socket, number>();
  const count = (socket: Socket, change: number): number => {
    const ahead = (sentAhead.get(socket) ?? 0) + change;
    sentAhead.set(socket, ahead);
    return ahead;
  };

  server.prependListener('request', ({ socket }, response) => {
    // A response gets the socket when those before it have gone.
    if (response.socket) return;
    if (count(socket, 1) >= limits.pipelinedRequests) socket.destroy();
    response.once('socket', () => count(socket, -1));
  });
}
