import type { RedisConnection } from '../redis/redis-connection.js';

/** The keys of one queue. A message's id is in exactly one of `ready`, `later` and `dead`. */
export class RedisLayout {
  /** A list of ids. */
  readonly ready: string;
  /** Ids by the time of their last failure. */
  readonly dead: string;
  readonly #redis: RedisConnection;
  readonly #keys: string[];

  constructor(redis: RedisConnection, name: string) {
    const key = (part: string): string => redis.key(`queue:${name}`, part);
    this.#redis = redis;
    this.ready = key('ready');
    this.dead = key('dead');
    // `later` has ids by the time at which their retry is due or their lease ends. The rest are hashes by id.
    this.#keys = [this.ready, key('bodies'), key('attempts'), key('later'), key('holders'), this.dead, key('errors')];
  }

  /** Every script is given all of the keys, in the same order. */
  script<Reply>(name: string): (...args: (string | number)[]) => Promise<Reply> {
    const run = this.#redis.script<Reply>(new URL(`redis-scripts/${name}.lua`, import.meta.url));
    return (...args) => run(this.#keys, args);
  }
}
