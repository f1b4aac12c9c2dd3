import { createHistogram } from 'node:perf_hooks';

export type Percentiles = Record<'p50' | 'p90' | 'p99' | 'max', number>;

export class Timings {
  readonly #microseconds = createHistogram();

  get count(): number {
    return this.#microseconds.count;
  }

  add(ms: number): void {
    this.#microseconds.record(Math.max(1, Math.round(ms * 1000)));
  }

  /** In milliseconds. */
  percentiles(): Percentiles | null {
    if (this.count === 0) return null;
    const at = (percent: number): number => Math.round(this.#microseconds.percentile(percent) / 100) / 10;
    return { p50: at(50), p90: at(90), p99: at(99), max: at(100) };
  }
}

/** What the buyers have been told so far. */
export class Tally {
  /** From sending a claim to its answer, for every try. */
  readonly claims = new Timings();
  /** From getting a ticket to reading its outcome. */
  readonly tickets = new Timings();
  /** Buyers who did not win, by their last answer. */
  readonly refused: Record<string, number> = {};
  done = 0;
  won = 0;
  retries = 0;
  lastWinAtMs = 0;

  add(outcome: string): void {
    this.done++;
    if (outcome === 'won') {
      this.won++;
      this.lastWinAtMs = performance.now();
    } else this.refused[outcome] = (this.refused[outcome] ?? 0) + 1;
  }
}
