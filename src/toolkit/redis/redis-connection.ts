import { readFileSync } from 'node:fs';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { Dependency } from '../dependency.js';
import type { RedisAddress } from './redis-address.js';

export type RedisClient = Redis | Cluster;

/** Runs a script behind the breaker. All of its keys must have the same hash tag. */
export type Script<Reply> = (keys: string[], args: (string | number)[]) => Promise<Reply>;

const timeoutMs = 1000;

const retryStrategy = (attempts: number): number => Math.min(attempts * 50, 500);

export class RedisConnection {
  readonly dependency: Dependency;
  readonly #client: RedisClient;

  /** `namespace` starts the name of every key and channel, so that deployments can share a server. */
  constructor(
    readonly address: RedisAddress,
    readonly namespace: string,
  ) {
    this.#client = this.openClient();
    this.dependency = new Dependency({ name: 'redis', timeoutMs, ping: () => this.#client.ping() });
  }

  /** Waits briefly for the server. It throws only if the server turns the credentials down: absence may pass. */
  async start(): Promise<void> {
    await this.#client.connect().catch(() => {});
    await this.dependency.check();
  }

  /** Keys with the same `group` are on the same node of a cluster. */
  key(group: string, name: string): string {
    return `${this.namespace}:{${group}}:${name}`;
  }

  /** Behind the time-out and the breaker. A command may run twice, as it is sent again after a lost connection. */
  run<Result>(work: (client: RedisClient) => Promise<Result>): Promise<Result> {
    return this.dependency.run(() => work(this.#client));
  }

  script<Reply>(file: URL): Script<Reply> {
    this.#client.defineCommand(file.href, { lua: readFileSync(file, 'utf8') });
    type Defined = Record<string, (...args: (string | number)[]) => Promise<Reply>>;
    const command = (this.#client as unknown as Defined)[file.href] as Defined[string];
    return (keys, args) => this.run((client) => command.call(client, keys.length, ...keys, ...args));
  }

  /** A further connection, not yet opened, for blocking or subscribing. The caller disconnects it. */
  openClient(overrides: RedisOptions = {}): RedisClient {
    const { topology, tls, hosts, username, password, db, masterName, sentinelPassword } = this.address;
    const session = { username, password, tls: tls ? {} : undefined, connectTimeout: 2000 };
    const policy = { lazyConnect: true, enableOfflineQueue: false };
    const server =
      topology === 'sentinel'
        ? {
            sentinels: hosts,
            name: masterName,
            sentinelPassword,
            enableTLSForSentinelMode: tls,
            failoverDetector: true,
          }
        : hosts[0];
    const client =
      topology === 'cluster'
        ? new Cluster(hosts, {
            ...policy,
            clusterRetryStrategy: retryStrategy,
            redisOptions: { ...session, ...overrides },
          })
        : new Redis({ ...policy, ...session, ...server, db, retryStrategy, ...overrides });
    // Calls fail by themselves, and the breaker reports it.
    return client.on('error', () => {});
  }

  close(): void {
    this.#client.disconnect();
  }
}
