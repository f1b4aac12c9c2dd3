const leastSweepSize = 2048;

/**
 * Values that are of no use after some time. In a rush nearly all keys come once and lapse within a moment, so sweeping
 * keeps the map small enough to be quick. Past `mostKeys`, those that were set longest ago are dropped too.
 */
export class LapsingMap<Value> {
  #entries = new Map<string, Value>();
  #sweepAtSize = leastSweepSize;

  constructor(
    readonly mostKeys: number,
    readonly hasLapsed: (value: Value, now: number) => boolean,
  ) {}

  /** Takes the value out, for the caller to put back with `set`. */
  take(key: string): Value | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined) this.#entries.delete(key);
    return value;
  }

  set(key: string, value: Value, now: number): void {
    if (this.#entries.set(key, value).size < this.#sweepAtSize) return;
    const live: [string, Value][] = [];
    this.#entries.forEach((kept, keptKey) => {
      if (!this.hasLapsed(kept, now)) live.push([keptKey, kept]);
    });
    this.#entries = new Map(live.slice(-this.mostKeys));
    this.#sweepAtSize = Math.max(leastSweepSize, 2 * this.#entries.size);
  }
}
