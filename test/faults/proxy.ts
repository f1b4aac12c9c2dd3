import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { findFreePort, loopback } from '../support/servers/free-port.js';

/** One connection through the proxy. Either direction can be held up, and loses nothing while it is. */
class Link {
  readonly #server: Socket;
  #outlivesClient = false;

  constructor(
    readonly client: Socket,
    port: number,
    inspect: (request: Buffer, link: Link) => void,
  ) {
    const server = connect({ port, host: loopback, noDelay: true });
    this.#server = server;
    client.on('data', (request) => {
      inspect(request, this);
      server.write(request);
    });
    server.on('data', (reply) => client.write(reply));
    client.on('error', () => {}).on('close', () => this.#outlivesClient || server.destroy());
    server.on('error', () => {}).on('close', () => client.end());
  }

  hold(): void {
    this.#server.cork();
    this.client.cork();
  }

  deliverRequests(): void {
    this.#server.uncork();
  }

  deliverReplies(): void {
    this.client.uncork();
  }

  /** The database is not told, and goes on with the transaction. */
  dropClient(): void {
    this.#outlivesClient = true;
    this.client.destroy();
  }

  drop(): void {
    this.client.destroy();
    this.#server.destroy();
  }
}

/** A TCP proxy in front of a throwaway database server. `url` reaches the same database through it. */
export async function startProxy(databaseUrl: string) {
  const url = new URL(databaseUrl);
  let serverPort = Number(url.port);
  const port = await findFreePort();
  url.port = String(port);
  // MySQL offers TLS by itself, which would hide the requests.
  if (url.protocol === 'mysql:') url.searchParams.set('ssl-mode', 'DISABLED');
  const links: Link[] = [];
  const watchers = new Map<string, (link: Link) => void>();
  const counters: { text: string; count: number }[] = [];
  let silent = false;

  function inspect(request: Buffer, link: Link): void {
    for (const counter of counters) if (request.includes(counter.text)) counter.count++;
    for (const [text, notify] of watchers) {
      if (request.includes(text) && watchers.delete(text)) notify(link);
    }
  }

  const listener = createServer({ noDelay: true }, (client) => {
    const link = new Link(client, serverPort, inspect);
    links.push(link);
    if (silent) link.hold();
  });

  function dropConnections(): void {
    for (const link of links.splice(0)) link.drop();
  }

  async function open(): Promise<void> {
    silent = false;
    await once(listener.listen(port, loopback), 'listening');
  }

  await open();
  return {
    url: url.href,
    open,
    dropConnections,

    /** New connections go to this server. Those that are open stay where they are. */
    moveTo(serverUrl: string): void {
      serverPort = Number(new URL(serverUrl).port);
    },

    /** Drops every connection and refuses new ones, until `open`. */
    close(): void {
      listener.close();
      dropConnections();
    },

    /** Keeps and accepts connections, and passes nothing on. */
    fallSilent(): void {
      silent = true;
      for (const link of links) link.hold();
    },

    /** Gives a function that tells how many requests with the text have gone by since. */
    count(text: string): () => number {
      const counter = { text, count: 0 };
      counters.push(counter);
      return () => counter.count;
    },

    /** Resolves when a request that contains the text goes by. */
    sees: (text: string) => new Promise<Link>((resolve) => watchers.set(text, resolve)),

    /** Holds the next connection that sends the text, before that request is delivered. */
    trap: (text: string) =>
      new Promise<Link>((resolve) =>
        watchers.set(text, (link) => {
          link.hold();
          resolve(link);
        }),
      ),
  };
}
