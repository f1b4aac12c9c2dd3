import type { RedisConnection } from '../redis/redis-connection.js';

export type RedisLayout = ReturnType<typeof redisLayout>;

/** The keys of one queue. A message's id is in exactly one of `ready`, `later` and `dead`. */
export function redisLayout(redis: RedisConnection, name: string) {
  // `ready` is a list of ids. `dead` has ids by the time of their last failure, and `later` by the time at which their
  // retry is due or their lease ends. The rest are hashes by id.
  const key = (part: string): string => redis.key(`queue:${name}`, part);
  const keys = ['ready', 'bodies', 'attempts', 'later', 'holders', 'dead', 'errors'].map(key);

  /** Every script is given all of the keys, in the same order. */
  function script<Reply>(file: string): (...args: (string | number)[]) => Promise<Reply> {
    const run = redis.script<Reply>(new URL(`redis-scripts/${file}.lua`, import.meta.url));
    return (...args) => run(keys, args);
  }

  return { ready: key('ready'), dead: key('dead'), script };
}
