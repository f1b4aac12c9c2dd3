import type { Slices } from '../database/in-slices.js';
import { defineTable, type RowOf, typed } from '../database/table.js';
import { limits } from '../protocol/limits.js';
import type { ClaimOutcome } from '../protocol/stats.js';

export type Counted = ClaimOutcome | 'paid';

export type Counts = Partial<Record<Counted, number>>;

/** What one process counted for one campaign in one second, which is the time of its sortable id. */
export const looseCounts = defineTable('onrush_loose_counts', {
  campaignId: 'key',
  id: 'key',
  counts: typed<Counts>('json'),
});

export type LooseCounts = RowOf<typeof looseCounts>;

/** Loose counts that have been added up, and deleted. Each is in one sum of every step. */
export const sums = defineTable('onrush_count_sums', {
  campaignId: 'key',
  stepSeconds: 'integer',
  startsAt: 'integer',
  counts: typed<Counts>('json'),
  discardAt: 'integer?',
});

export type Sum = RowOf<typeof sums>;

const [minute, hour, day] = [60, 3600, 86_400];

/** The step of a campaign's one sum over all time, which starts at 0. */
export const allTime = 0;

/** Sums of a finer step are kept for `fineSumsKeptMs`, and the rest for good. */
export const lastingStep = minute;

export const fineSumsKeptMs = limits.eventDays * day * 1000;

export const steps = [
  ...[1, 2, 5, 10, 30],
  ...[1, 2, 5, 10, 30].map((minutes) => minutes * minute),
  ...[1, 3, 12].map((hours) => hours * hour),
  ...[1, 7, 30].map((days) => days * day),
];

export const startOfStep = (time: number, stepSeconds: number): number =>
  stepSeconds === allTime ? 0 : time - (time % (stepSeconds * 1000));

export function added(one: Counts | undefined, other: Counts): Counts {
  const sum = { ...one };
  for (const [name, count] of Object.entries(other) as [Counted, number][]) sum[name] = (sum[name] ?? 0) + count;
  return sum;
}

export const rowsOfCounts = (campaignId: string): Slices[] => [
  { table: looseCounts.name, of: ['campaign_id', campaignId], inRanges: true },
  ...[allTime, ...steps].map(
    (step): Slices => ({
      table: sums.name,
      of: ['campaign_id', campaignId],
      where: { sql: 'step_seconds = ?', params: [step] },
      by: 'starts_at',
    }),
  ),
];
