import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';

/** What buyers have been told. It can be posted to another thread. */
export type Tally = ReturnType<typeof newTally>;

/** Finer than `Date.now`, and the same in every thread. */
export const preciseNow = (): number => performance.timeOrigin + performance.now();

export const newTally = () => ({
  /** From sending a claim to its answer, for every try. */
  claims: createHistogram(),
  /** From getting a ticket to reading its outcome. */
  tickets: createHistogram(),
  /** Buyers who did not win, by their last answer. */
  refused: {} as Record<string, number>,
  done: 0,
  won: 0,
  retries: 0,
  /** In milliseconds since the epoch. */
  lastWinAt: 0,
});

export const recordTime = (times: RecordableHistogram, ms: number): void =>
  times.record(Math.max(1, Math.round(ms * 1000)));

/** In milliseconds. */
export function percentilesOf(times: RecordableHistogram) {
  const at = (percent: number): number => Math.round(times.percentile(percent) / 100) / 10;
  return times.count === 0 ? null : { p50: at(50), p90: at(90), p99: at(99), max: at(100) };
}

export function countBuyer(tally: Tally, refusal: string | undefined): void {
  tally.done++;
  if (refusal === undefined) {
    tally.won++;
    tally.lastWinAt = preciseNow();
  } else tally.refused[refusal] = (tally.refused[refusal] ?? 0) + 1;
}

export function sumOf(tallies: Tally[]): Tally {
  const sum = newTally();
  for (const tally of tallies) {
    for (const times of ['claims', 'tickets'] as const) sum[times].add(tally[times]);
    for (const count of ['done', 'won', 'retries'] as const) sum[count] += tally[count];
    for (const [code, buyers] of Object.entries(tally.refused)) sum.refused[code] = (sum.refused[code] ?? 0) + buyers;
    sum.lastWinAt = Math.max(sum.lastWinAt, tally.lastWinAt);
  }
  return sum;
}
