import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Cluster, type Redis, type RedisOptions } from 'ioredis';
import { Dependency, DependencyDown } from '../dependency.js';
import { firstContact } from '../first-contact.js';
import { leaseMs } from '../lock/lock-driver.js';
import type { Hold } from '../namespace-guard.js';
import { describeCertificateError } from '../server-identity.js';
import { withinDeadline } from '../within-deadline.js';
import type { RedisAddress } from './redis-address.js';
import { createClient, probeHosts, type RedisClient } from './redis-clients.js';

/**
 * Runs a script behind the breaker. All of its keys must have the same hash tag. Each call in it names its key as
 * `KEYS[n]` and holds no other call, as the proxy of Alibaba Cloud's Redis turns any other script down.
 */
export type Script<Reply> = (keys: string[], args: (string | number)[]) => Promise<Reply>;

const timeoutMs = 1000;

/** A socket that owes answers and stays silent is dropped. Its commands fail with it, and are not sent again. */
const sendOnce: RedisOptions = { socketTimeout: 3000, maxRetriesPerRequest: 0, autoResendUnfulfilledCommands: false };

function describeRefusal(error: Error): string | undefined {
  if (error.message.startsWith('NOAUTH')) return 'It needs a password.';
  if (error.message.startsWith('WRONGPASS')) return 'It turned down the user name or password.';
  if (error.message.includes('DB index is out of range')) return 'It has no database of that number.';
  return describeCertificateError(error);
}

/** The server works, and will not run this one call: a proxy's check, a missing permission, a key of another type. */
const isRejection = ({ name, message }: Error): boolean =>
  name === 'ReplyError' &&
  /^(ERR|NOPERM|WRONGTYPE) /.test(message) &&
  // Redis 6 puts `ERR` before any error that a script meets.
  !/\b(OOM|READONLY|MISCONF|NOREPLICAS)\b/.test(message);

const isReady = ({ status }: RedisClient): boolean => status === 'ready';

async function pingClusterNode(node: Redis): Promise<void> {
  if (!isReady(node)) throw new Error('Not connected');
  if (!(await node.cluster('INFO')).includes('cluster_state:ok')) throw new Error('The cluster is down');
}

export class RedisConnection {
  readonly dependency: Dependency;
  readonly hold: Hold;
  readonly #client: RedisClient;
  #lastError: Error | undefined;
  #gathering = false;
  #closed = false;

  /** `namespace` starts the name of every key and channel, so that deployments can share a server. */
  constructor(
    readonly address: RedisAddress,
    readonly namespace: string,
  ) {
    this.#client = this.openClient(sendOnce);
    this.#client.on('error', (error: Error) => {
      this.#lastError = error;
    });
    this.#client.on('ready', () => {
      this.#lastError = undefined;
    });
    this.dependency = new Dependency({
      name: 'redis',
      timeoutMs,
      // A ping that is rejected is an outage too.
      ping: () => this.#ping().catch((error: Error) => Promise.reject(new Error(error.message))),
      isOutage: (error) => !isRejection(error as Error),
    });
    const holdNames = this.#define<number>(new URL('./hold-names.lua', import.meta.url));
    this.hold = async ({ current, former }) => {
      const asking = holdNames([this.key('holder', 'mark')], [current, former, leaseMs]);
      // This is part of a ping, which must outlast one silent node of a cluster.
      return (await (address.topology === 'cluster' ? withinDeadline(asking, timeoutMs / 2) : asking)) === 1;
    };
  }

  /** Waits briefly for the server. It throws, and closes, only if the server turns us down: absence may pass. */
  async start(): Promise<void> {
    let refusal: string | undefined;
    const note = (error: Error): void => {
      refusal ??= describeRefusal(error);
    };
    this.#client.on('error', note);
    const probes = this.address.topology === 'single' ? [] : probeHosts(this.address, note);
    try {
      await firstContact(this.dependency, { refusal: () => refusal, isComplete: () => this.#masters().every(isReady) });
    } catch (error) {
      this.close();
      throw error;
    } finally {
      this.#client.off('error', note);
      for (const probe of probes) probe.disconnect();
    }
  }

  /** Keys with the same `group` are on the same node of a cluster. */
  key(group: string, name: string): string {
    return `${this.namespace}:{${group}}:${name}`;
  }

  /**
   * Behind the time-out and the breaker. A command whose call failed may have run all the same. One that the server
   * rejects fails as in an outage, but leaves the breaker closed, as the server's other uses go on.
   */
  run<Result>(work: (client: RedisClient) => Promise<Result>): Promise<Result> {
    return this.dependency
      .run(() => {
        this.#gatherWrites();
        return work(this.#client);
      })
      .catch((error: Error) => {
        if (error instanceof DependencyDown) throw error;
        const failure = new DependencyDown(`redis rejected a call: ${error.message}`);
        this.dependency.onFailure(failure);
        throw failure;
      });
  }

  script<Reply>(file: URL): Script<Reply> {
    const call = this.#define<Reply>(file);
    return (keys, args) => this.run(() => call(keys, args));
  }

  /** The keys of every node that match the patterns for `key`. Each step looks at about a thousand. */
  async *keysLike(group: string, name: string): AsyncGenerator<string[]> {
    const masters = await this.run(async (client) => {
      // A cluster that is not connected knows none of its nodes, or only some.
      if (!isReady(client)) throw new Error('Not connected');
      return this.#masters();
    });
    for (const master of masters) {
      let cursor = '0';
      do {
        const [next, keys] = await this.run(() => master.scan(cursor, 'MATCH', this.key(group, name), 'COUNT', 1000));
        yield keys;
        cursor = next;
      } while (cursor !== '0');
    }
  }

  /** Any node of a cluster passes a message on to the others, so one that is connected is asked. */
  broadcast(channel: string, message: string): Promise<number> {
    return this.run((client) => (this.#masters().find(isReady) ?? client).publish(channel, message));
  }

  /** A further connection, not yet opened, for blocking or subscribing. The caller watches and disconnects it. */
  openClient(overrides: RedisOptions = {}): RedisClient {
    // Calls fail by themselves, and the breaker reports it.
    return createClient(this.address, overrides).on('error', () => {});
  }

  /** As `openClient`, but to one server. In a cluster that is any connected node, as each hears every message. */
  openSubscriber(): RedisClient {
    if (!(this.#client instanceof Cluster)) return this.openClient();
    const node = this.#masters().find(isReady);
    if (!node) throw new Error('Not connected');
    return node.duplicate({ socketTimeout: undefined }).on('error', () => {});
  }

  close(): void {
    this.#closed = true;
    this.#client.disconnect();
  }

  #define<Reply>(file: URL): Script<Reply> {
    this.#client.defineCommand(file.href, { lua: readFileSync(file, 'utf8') });
    type Defined = Record<string, (...args: (string | number)[]) => Promise<Reply>>;
    const command = (this.#client as unknown as Defined)[file.href] as Defined[string];
    return (keys, args) =>
      command.call(this.#client, keys.length, ...keys, ...args).catch((error: Error) => {
        if (isRejection(error)) error.message += ` (${basename(file.pathname)})`;
        throw error;
      });
  }

  #masters(): Redis[] {
    return this.#client instanceof Cluster ? this.#client.nodes('master') : [this.#client];
  }

  /**
   * Commands that are made together leave in one write for each server, in their order. The client's own
   * automatic pipelines would hold commands back behind an unanswered one, and send them after their time-out.
   */
  #gatherWrites(): void {
    if (this.#gathering) return;
    this.#gathering = true;
    const sockets = this.#masters().flatMap((master) => (isReady(master) ? master.stream : []));
    for (const socket of sockets) socket.cork();
    process.nextTick(() => {
      this.#gathering = false;
      for (const socket of sockets) socket.uncork();
    });
  }

  /** One working node of a cluster is enough, so that the breaker does not hide it along with a lost one. */
  async #ping(): Promise<unknown> {
    const client = this.#client;
    if (!this.#closed && (client.status === 'wait' || client.status === 'end')) client.connect().catch(() => {});
    if (!isReady(client)) throw new Error(this.#lastError?.message || 'Not connected');
    if (!(client instanceof Cluster)) return client.ping();
    return Promise.any(this.#masters().map(pingClusterNode)).catch((all: AggregateError) => {
      throw all.errors[0] ?? all;
    });
  }
}
