import { afterAll, beforeAll } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { type RedisServer, startRedis } from '../support/servers/redis.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { redisAt, working } from './connections.js';

/** One server for a suite. `connect` gives a test a connection to it, through a proxy of its own. */
export function shareRedis() {
  let server: RedisServer;
  if (skipWithoutPackage('redis-server')) {
    beforeAll(async () => {
      server = await startRedis();
    });
    afterAll(() => server?.stop());
  }
  return {
    command: (name, ...args) => server.command(name, ...args),
    async connect(context, namespace?) {
      const proxy = await startProxy(server.url);
      context.onTestFinished(proxy.close);
      return { proxy, redis: await working(redisAt(proxy.url, namespace), context) };
    },
  };
}
