import { setTimeout as sleep } from 'node:timers/promises';
import type { RedisConnection, Script } from '../redis/redis-connection.js';

const lookAtRateEveryMs = 250;

/** Spaces work out over time, among all processes. While Redis is away, each process keeps the pace by itself. */
export class Pace {
  readonly #book: Script<number>;
  #here = { rate: 0, freeAtMs: 0 };

  constructor(
    readonly redis: RedisConnection,
    readonly name: string,
  ) {
    this.#book = redis.script(new URL('./book-turn.lua', import.meta.url));
  }

  /** Waits until `count` pieces of work may start. A null rate is no cap, and a new rate voids the turns of the old. */
  async waitForTurn(count: number, perSecond: () => number | null, signal: AbortSignal): Promise<void> {
    for (let rate = perSecond(); rate !== null; rate = perSecond()) {
      const lengthMs = (count * 1000) / rate;
      const key = this.redis.key('pace', `${this.name}:${rate}`);
      const waitMs = await this.#book([key], [lengthMs]).catch(this.#bookHere.bind(this, rate, lengthMs));
      const startMs = performance.now() + waitMs;
      while (perSecond() === rate) {
        const leftMs = startMs - performance.now();
        if (leftMs < 1) return;
        await sleep(Math.min(leftMs, lookAtRateEveryMs), undefined, { signal });
      }
    }
  }

  #bookHere(rate: number, lengthMs: number): number {
    const waitMs = rate === this.#here.rate ? Math.max(0, this.#here.freeAtMs - performance.now()) : 0;
    this.#here = { rate, freeAtMs: performance.now() + waitMs + lengthMs };
    return waitMs;
  }
}
