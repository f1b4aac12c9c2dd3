import { afterAll, beforeAll, describe } from 'vitest';
import { type ProcessOptions, useOnrush } from './running-onrush.js';
import { type RedisServer, startRedis } from './servers/redis.js';
import { skipWithoutPackage } from './skip-without-package.js';
import { longTimeouts } from './timeouts.js';

/**
 * Runs Redis around the tests of a file or a `describe`. `env` and `server` are filled in before the first test. A
 * process with that `env` never goes without Redis because it is slow.
 */
export function useRedis() {
  const redis = { installed: skipWithoutPackage('redis-server'), env: { ...longTimeouts }, server: {} as RedisServer };
  if (!redis.installed) return redis;
  beforeAll(async () => {
    redis.server = await startRedis();
    Object.assign(redis.env, { ONRUSH_REDIS_URL: redis.server.url });
  });
  afterAll(() => redis.server.stop());
  return redis;
}

/** Declares a suite twice, each time on two processes. It is told whether they have Redis. */
export function withAndWithoutRedis(options: ProcessOptions, suite): void {
  describe('without Redis', () => suite(useOnrush({ ...options, processes: 2 }), false));
  describe('with Redis', () => {
    const redis = useRedis();
    suite(useOnrush({ ...options, processes: 2, env: Object.assign(redis.env, options.env) }), true);
  });
}
