import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { tlsOptionsFor } from '../server-identity.js';
import type { Host } from '../server-url.js';
import type { RedisAddress } from './redis-address.js';
import './socket-errors.js';

export type RedisClient = Redis | Cluster;

const retryStrategy = (attempts: number): number => Math.min(attempts * 50, 500);

const ignore = (): void => {};

const tlsOf = ({ tls, hosts }: RedisAddress, { host }: Host) => (tls ? tlsOptionsFor(host, hosts) : undefined);

/** The client names a server that it has found as `HOST:PORT`. */
function toHost(key: string): Host {
  const colon = key.lastIndexOf(':');
  return { host: key.slice(0, colon), port: Number(key.slice(colon + 1)) };
}

const sessionOptions = ({ username, password }: RedisAddress): RedisOptions => ({
  // A bare password for a server that needs none would make the client print a warning.
  username: username ?? (password && 'default'),
  password,
  lazyConnect: true,
  connectTimeout: 2000,
  disconnectTimeout: 100,
  // The check prints a warning for a user who may not run INFO. A server that is loading fails calls by itself.
  enableReadyCheck: false,
  // A master that has become a replica: the name or the sentinels lead to the new one.
  reconnectOnError: ({ message }) => message.includes('READONLY'),
});

function sentinelOptions(address: RedisAddress): RedisOptions {
  const { tls, hosts, masterName, sentinelPassword } = address;
  return {
    sentinels: hosts.map((host) => ({ ...host })),
    name: masterName,
    sentinelPassword,
    sentinelCommandTimeout: 1000,
    sentinelRetryStrategy: retryStrategy,
    sentinelReconnectStrategy: retryStrategy,
    failoverDetector: true,
    sentinelTLS: tlsOf(address, hosts[0] as Host),
    enableTLSForSentinelMode: tls,
    tls: tls ? {} : undefined,
    // The one hook that sees the master's name. What it gives is passed to the socket.
    natMap: (key) => ({ ...tlsOf(address, toHost(key)), ...toHost(key) }),
  };
}

function openCluster(address: RedisAddress, redisOptions: RedisOptions): Cluster {
  const withTls = (host: Host) => ({ ...host, tls: tlsOf(address, host) });
  const cluster = new Cluster(address.hosts.map(withTls), {
    redisOptions,
    natMap: (key) => withTls(toHost(key)),
    // Names stay names, for TLS and for servers that move.
    dnsLookup: (hostname, done) => done(null, hostname),
    lazyConnect: true,
    enableOfflineQueue: false,
    enableReadyCheck: false,
    clusterRetryStrategy: retryStrategy,
    clusterNodeRetryStrategy: retryStrategy,
    slotsRefreshInterval: 5000,
    // A call for a node that is away fails at once, and is not sent round the others.
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    maxRedirections: 6,
  });

  function refreshSlots(): void {
    if (cluster.status !== 'ready') return;
    // If no known node answers, start again from those of the URL.
    cluster.refreshSlotsCache((error) => error && cluster.status === 'ready' && cluster.disconnect(true));
  }
  return cluster.on('+node', (node: Redis) => {
    node.on('reconnecting', refreshSlots);
    // Left to its first call, a node would turn away those that come while it connects.
    setImmediate(() => node.status === 'wait' && node.connect().catch(ignore));
  });
}

/** Not yet connected. It has no listener for errors. */
export function createClient(address: RedisAddress, overrides: RedisOptions): RedisClient {
  const session = sessionOptions(address);
  if (address.topology === 'cluster') return openCluster(address, { ...session, ...overrides });
  const first = address.hosts[0] as Host;
  const server = address.topology === 'sentinel' ? sentinelOptions(address) : { ...first, tls: tlsOf(address, first) };
  return new Redis({ ...session, ...server, db: address.db, enableOfflineQueue: false, retryStrategy, ...overrides });
}

/** One attempt at each host of the URL. The clients for Sentinel and Cluster keep quiet about why theirs fail. */
export function probeHosts(address: RedisAddress, onError: (error: Error) => void): Redis[] {
  const login = address.topology === 'sentinel' && { username: undefined, password: address.sentinelPassword };
  const options = { ...sessionOptions({ ...address, ...login }), lazyConnect: false, retryStrategy: null };
  return address.hosts.map((host) =>
    new Redis({ ...options, ...host, tls: tlsOf(address, host) }).on('error', onError),
  );
}
