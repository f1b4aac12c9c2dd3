import { setTimeout as sleep } from 'node:timers/promises';
import type { RedisConnection, Script } from '../redis/redis-connection.js';

/** Spaces work out over time, among all processes. While Redis is away, each process keeps the pace by itself. */
export class Pace {
  readonly #key: string;
  readonly #book: Script<number>;
  #freeAtMs = 0;

  constructor(redis: RedisConnection, name: string) {
    this.#key = redis.key('pace', name);
    this.#book = redis.script(new URL('./book-turn.lua', import.meta.url));
  }

  /** No other turn starts until `lengthMs` after this one. */
  async waitForTurn(lengthMs: number, signal: AbortSignal): Promise<void> {
    const waitMs = await this.#book([this.#key], [lengthMs]).catch(() => this.#bookHere(lengthMs));
    if (waitMs > 0) await sleep(waitMs, undefined, { signal });
  }

  #bookHere(lengthMs: number): number {
    const waitMs = Math.max(0, this.#freeAtMs - performance.now());
    this.#freeAtMs = performance.now() + waitMs + lengthMs;
    return waitMs;
  }
}
