import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

export interface Reading<Value> {
  value: Value;
  /** By `performance.now()`. Taken before the read, so the value is no older than this says. */
  startedAtMs: number;
}

export interface FreshCacheOptions<Value> {
  /** A reading that is younger than this is given without a new read. */
  reuseForMs: number;
  /** How long a caller waits for a new reading when there is an old one to fall back on. */
  waitForMs: number;
  maxSize: number;
  sizeOf(value: Value): number;
}

/** Reads each key once at a time, however many ask. While reads fail or hang, it gives the last good reading. */
export class FreshCache<Value> {
  readonly #options: FreshCacheOptions<Value>;
  readonly #readings: LRUCache<string, Reading<Value>>;
  readonly #underWay = new Map<string, Promise<Reading<Value>>>();

  constructor(options: FreshCacheOptions<Value>) {
    this.#options = options;
    this.#readings = new LRUCache({ maxSize: options.maxSize, sizeCalculation: ({ value }) => options.sizeOf(value) });
  }

  get(key: string, read: () => Promise<Value>): Reading<Value> | Promise<Reading<Value>> {
    const last = this.#readings.get(key);
    if (last && performance.now() - last.startedAtMs < this.#options.reuseForMs) return last;
    let answer = this.#underWay.get(key);
    if (!answer) {
      const reading = this.#read(key, read);
      answer = last
        ? Promise.race([reading.catch(() => last), sleep(this.#options.waitForMs, last, { ref: false })])
        : reading;
      this.#underWay.set(key, answer);
    }
    return answer;
  }

  async #read(key: string, read: () => Promise<Value>): Promise<Reading<Value>> {
    const startedAtMs = performance.now();
    const reading = { value: await read().finally(() => this.#underWay.delete(key)), startedAtMs };
    this.#readings.set(key, reading);
    return reading;
  }
}
