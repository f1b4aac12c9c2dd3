import type { RedisConnection } from '../redis/redis-connection.js';
import { leasedLocks } from './leased-locks.js';
import { leaseMs } from './lock-driver.js';
import type { Locks } from './locks.js';

/** A lock is a key that holds its request's id and expires with the lease. */
export function redisLocks(redis: RedisConnection): Locks {
  const take = redis.script<number>(new URL('./take-lock.lua', import.meta.url));
  const renew = redis.script<number>(new URL('./renew-lock.lua', import.meta.url));
  const release = redis.script<number>(new URL('./release-lock.lua', import.meta.url));

  return leasedLocks({
    keepsLine: false,
    leaseMs,
    request(name, id) {
      const keys = [redis.key(name, 'lock')];
      return {
        take: async () => (await take(keys, [id, leaseMs])) === 1,
        renew: async () => (await renew(keys, [id, leaseMs])) === 1,
        withdraw: () => release(keys, [id]),
      };
    },
  });
}
