import type { Socket } from 'node:net';
import { AbstractConnector } from 'ioredis';

const sockets = new WeakMap<object, Socket | undefined>();

// The client listens for one error on each socket. A TLS socket can raise a second, which would end the process.
// This is the one place that sees them all, also those that the client opens to sentinels and to list slots.
Object.defineProperty(AbstractConnector.prototype, 'stream', {
  configurable: true,
  get(): Socket | undefined {
    return sockets.get(this);
  },
  set(socket: Socket | undefined) {
    socket?.on('error', () => {});
    sockets.set(this, socket);
  },
});
