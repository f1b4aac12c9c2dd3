import { Redis } from 'ioredis';
import { launch } from './child-process.js';
import { loopback } from './free-port.js';
import { programPath } from './programs.js';
import { startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

async function ping(url: string): Promise<void> {
  const redis = new Redis(url, { lazyConnect: true, retryStrategy: () => null });
  // The same error rejects `connect`.
  redis.on('error', () => {});
  await redis.connect();
  await redis.quit();
}

/** Redis keeps its defaults, which are snapshots and no log: `halt` loses its recent writes. */
export function startRedis(): Promise<ThrowawayServer> {
  return startThrowawayServer('redis', async (folder, port) => {
    const url = `redis://${loopback}:${port}`;
    const args = ['--bind', loopback, '--port', String(port), '--dir', folder];
    return { url, steps: [{ launch: () => launch(programPath('redis-server'), args), probe: () => ping(url) }] };
  });
}
