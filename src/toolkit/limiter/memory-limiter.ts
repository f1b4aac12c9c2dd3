import { LRUCache } from 'lru-cache';
import type { Limiter, Rate } from './limiter.js';

/** Past this, the keys that have been quiet for longest are forgiven. Whoever floods is never among them. */
const mostKeys = 100_000;

/** Counts in this process alone. */
export class MemoryLimiter implements Limiter {
  /** When each bucket will be full again. */
  readonly #buckets = new LRUCache<string, number>({ max: mostKeys });
  readonly #windows = new LRUCache<string, { endsAtMs: number; used: number }>({ max: mostKeys });

  take(key: string, rate: Rate): number {
    const now = performance.now();
    if ('burst' in rate) {
      const turnMs = 1000 / rate.perSecond;
      const emptyForMs = Math.max(0, (this.#buckets.get(key) ?? 0) - now);
      const waitMs = emptyForMs - (rate.burst - 1) * turnMs;
      if (waitMs > 0) return Math.ceil(waitMs);
      this.#buckets.set(key, now + emptyForMs + turnMs);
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
