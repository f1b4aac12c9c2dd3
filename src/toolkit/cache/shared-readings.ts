import { randomUUID } from 'node:crypto';
import type { Locks } from '../lock/locks.js';
import type { RedisConnection, Script } from '../redis/redis-connection.js';

export interface Reading<Value> {
  value: Value;
  /** Taken before the read, so the value is no older than this says. */
  readAt: number;
}

interface Place {
  key: string;
  group: string;
}

interface Look<Value> {
  generation: string;
  stored: (Reading<Value> & { generation: string }) | undefined;
}

/** Far longer than a reading counts as fresh. */
const generationLifetimeMs = 60_000;

const waitForRebuildMs = 2000;

/**
 * Readings in Redis. Each group has a generation, which an invalidation replaces, and a reading is current only if it
 * was begun in the present one. Every failure of Redis is passed over: the caller then reads the source itself.
 */
export class SharedReadings<Value> {
  readonly #put: Script<null>;

  constructor(
    readonly redis: RedisConnection,
    readonly locks: Locks,
    /** How long a value is worth keeping, to fall back on. */
    readonly lifetimeMsOf: (value: Value) => number,
  ) {
    this.#put = redis.script(new URL('./put-reading.lua', import.meta.url));
  }

  invalidate(group: string): void {
    const [generationKey] = this.#keysOf({ group, key: '' });
    this.redis.run((client) => client.set(generationKey, randomUUID(), 'PX', generationLifetimeMs)).catch(() => {});
  }

  forget(place: Place): void {
    this.redis.run((client) => client.del(this.#keysOf(place)[1])).catch(() => {});
  }

  /** Gives the stored reading if `accept` takes it. Otherwise one process reads, and the others get what it stores. */
  async obtain(
    place: Place,
    read: () => Promise<Reading<Value>>,
    accept: (found: Reading<Value>, current: boolean) => boolean,
  ): Promise<Reading<Value>> {
    const keys = this.#keysOf(place);
    const accepted = ({ stored, generation }: Look<Value>): Reading<Value> | undefined =>
      stored && accept(stored, stored.generation === generation) ? stored : undefined;

    const first = await this.#look(keys);
    if (!first) return read();
    const ready = accepted(first);
    if (ready) return ready;

    const attempt = { owner: randomUUID(), waitMs: waitForRebuildMs };
    const lease = await this.locks.acquire(`cache:${place.key}`, attempt).catch(() => undefined);
    let storing: Promise<unknown> = Promise.resolve();
    try {
      const second = await this.#look(keys);
      const rebuilt = second && accepted(second);
      if (rebuilt) return rebuilt;
      const reading = await read();
      if (second) storing = this.#store(keys, second.generation, reading);
      return reading;
    } finally {
      void storing.then(() => lease?.release());
    }
  }

  #keysOf({ group, key }: Place): [generation: string, reading: string] {
    return [this.redis.key(`cache:${group}`, 'generation'), this.redis.key(`cache:${group}`, `reading:${key}`)];
  }

  #look(keys: string[]): Promise<Look<Value> | undefined> {
    return this.redis
      .run((client) => client.mget(keys))
      .then(([generation, text]) => ({ generation: generation ?? '', stored: text ? JSON.parse(text) : undefined }))
      .catch(() => undefined);
  }

  #store(keys: string[], generation: string, reading: Reading<Value>): Promise<unknown> {
    const lifetimeMs = Math.round(this.lifetimeMsOf(reading.value) * (1 + Math.random() / 2));
    return this.#put(keys, [generation, JSON.stringify({ ...reading, generation }), lifetimeMs]).catch(() => {});
  }
}
