import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import type { Certificate } from './certificate.js';
import { launch } from './child-process.js';
import { loopback } from './free-port.js';
import { programPath } from './programs.js';
import { startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

export interface RedisServerOptions {
  password?: string;
  /** Serves TLS alone. */
  certificate?: Certificate;
  /** Further arguments, which come first. */
  args?(folder: string): string[] | Promise<string[]>;
}

export interface RedisServer extends ThrowawayServer {
  port: number;
  /** One command on a connection of its own. */
  command(name: string, ...args: (string | number)[]): Promise<unknown>;
}

/** Redis keeps its defaults, which are snapshots and no log: `halt` loses its recent writes. */
export async function startRedis({ password, certificate, args }: RedisServerOptions = {}): Promise<RedisServer> {
  let port = 0;

  async function command(name: string, ...words: (string | number)[]): Promise<unknown> {
    const tls = certificate && { ca: readFileSync(certificate.cert) };
    const redis = new Redis({ host: loopback, port, password, tls, lazyConnect: true, retryStrategy: () => null });
    // The same error rejects `connect`.
    redis.on('error', () => {});
    await redis.connect();
    return redis.call(name, ...words).finally(() => redis.disconnect());
  }

  const server = await startThrowawayServer('redis', async (folder, freePort) => {
    port = freePort;
    const settings = {
      bind: loopback,
      dir: folder,
      port: certificate ? 0 : port,
      ...(password && { requirepass: password, masterauth: password }),
      ...(certificate && {
        'tls-port': port,
        'tls-cert-file': certificate.cert,
        'tls-key-file': certificate.key,
        'tls-ca-cert-file': certificate.cert,
        'tls-auth-clients': 'no',
        'tls-replication': 'yes',
        'tls-cluster': 'yes',
      }),
    };
    const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const all = [...((await args?.(folder)) ?? []), ...flags];
    const credentials = password ? `:${encodeURIComponent(password)}@` : '';
    return {
      url: `${certificate ? 'rediss' : 'redis'}://${credentials}${loopback}:${port}`,
      steps: [{ launch: () => launch(programPath('redis-server'), all), probe: () => command('ping') }],
    };
  });
  return { ...server, port, command };
}
