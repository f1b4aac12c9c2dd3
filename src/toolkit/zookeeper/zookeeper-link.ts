import { randomInt } from 'node:crypto';
import { connect, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import type { Client } from 'node-zookeeper-client';
import { tlsOptionsFor } from '../server-identity.js';
import type { Host } from '../server-url.js';
import type { ZookeeperAddress } from './zookeeper-address.js';

/** The part of the library's client that opens sockets. It calls `connect` again whenever one has closed. */
interface ConnectionManager {
  socket: Socket;
  pendingBuffer: Buffer | null;
  connect(): void;
  setState(state: number): void;
  onSocketConnected(): void;
  onSocketData(data: Buffer): void;
  onSocketDrain(): void;
  onSocketClosed(): void;
}

const connectingState = 1;
const handshakeMs = 2000;
const redialMs = 100;
const farewellMs = 250;

/**
 * Opens a client's sockets in the library's stead, to one host after another. Its own way has no TLS, waits for
 * ever on a server that accepts and then says nothing, and cannot be stopped while it is between servers.
 */
export class ZookeeperLink {
  /** Why the last socket failed, until a server takes the session. */
  error: Error | undefined;
  readonly #address: ZookeeperAddress;
  readonly #manager: ConnectionManager;
  #turn: number;
  #socket: Socket | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(client: Client, address: ZookeeperAddress) {
    this.#address = address;
    this.#turn = randomInt(address.hosts.length);
    this.#manager = (client as unknown as { connectionManager: ConnectionManager }).connectionManager;
    this.#manager.connect = () => {
      clearTimeout(this.#timer);
      if (this.#closed) return;
      this.#manager.setState(connectingState);
      this.#timer = setTimeout(() => this.#dial(), this.#socket ? redialMs : 0);
    };
    client.on('connected', () => {
      clearTimeout(this.#timer);
      this.error = undefined;
    });
  }

  /** Moves on to the next host. */
  drop(reason: Error): void {
    this.#socket?.destroy(reason);
  }

  /** What has been written gets a moment to leave. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    setTimeout(() => this.#socket?.destroy(), farewellMs).unref();
  }

  #dial(): void {
    const { tls, hosts } = this.#address;
    const manager = this.#manager;
    const server = hosts[this.#turn++ % hosts.length] as Host;
    const socket = tls ? connectSecurely({ ...server, ...tlsOptionsFor(server.host, hosts) }) : connect(server);
    this.#socket = socket;
    manager.socket = socket;
    manager.pendingBuffer = null;
    this.#timer = setTimeout(() => this.drop(new Error(`No session in ${handshakeMs} ms`)), handshakeMs);
    socket
      .setNoDelay()
      .on(tls ? 'secureConnect' : 'connect', () => this.#closed || manager.onSocketConnected())
      .on('drain', () => manager.onSocketDrain())
      .on('close', () => manager.onSocketClosed())
      .on('error', (error) => {
        this.error = error;
      })
      .on('data', (data) => {
        try {
          manager.onSocketData(data);
        } catch (error) {
          // The library throws on an error code that is newer than itself.
          this.drop(error as Error);
        }
      });
  }
}
