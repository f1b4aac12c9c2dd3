import { LRUCache } from 'lru-cache';
import { type Limiter, type Rate, turnMicrosOf } from './limiter.js';

/** Past this, the keys that have been quiet for longest are forgiven. Whoever floods is never among them. */
const mostKeys = 100_000;

/** Counts in this process alone. */
export class MemoryLimiter implements Limiter {
  /** When each bucket will be full again, in microseconds. */
  readonly #buckets = new LRUCache<string, number>({ max: mostKeys });
  readonly #windows = new LRUCache<string, { endsAtMs: number; used: number }>({ max: mostKeys });

  take(key: string, rate: Rate): number {
    const now = performance.now();
    if ('burst' in rate) {
      const [nowMicros, turnMicros] = [Math.floor(now * 1000), turnMicrosOf(rate.perSecond)];
      const fullAtMicros = Math.max(nowMicros, this.#buckets.get(key) ?? 0);
      const waitMicros = fullAtMicros - nowMicros - (rate.burst - 1) * turnMicros;
      if (waitMicros > 0) return Math.ceil(waitMicros / 1000);
      this.#buckets.set(key, fullAtMicros + turnMicros);
      return 0;
    }
    let window = this.#windows.get(key);
    if (!window || window.endsAtMs <= now) {
      window = { endsAtMs: now + rate.windowSeconds * 1000, used: 0 };
      this.#windows.set(key, window);
    }
    return ++window.used <= rate.limit ? 0 : Math.ceil(window.endsAtMs - now);
  }
}
