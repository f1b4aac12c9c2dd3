/**
 * Spares a campaign with hundreds of items or waves from being loaded whole by every batch.
 *
 * A write gives each such row a `stamp` above all others of its campaign. A process keeps the rows as they were after some
 * commit, and reads only those with a higher stamp. So what a batch sees still rests on a read under its own lock or
 * snapshot. Rows are removed only by a revision, and so all are read again once the campaign's version has moved.
 */
import { LRUCache } from 'lru-cache';
import type { Campaign } from '../../rules/campaigns/campaign.js';
import type { AnyRow, RecordType } from '../../rules/records/record-type.js';
import { keyOf } from '../../rules/records/records.js';

export interface Known extends Pick<Campaign, 'sortKey' | 'version'> {
  /** They must not be changed. */
  rows: readonly AnyRow[];
  stamp: number;
  /** When they were last read whole. */
  readAtMs: number;
  size: number;
}

/** Less is quicker to read than to keep. */
const leastSize = 16;

/** One for each row, and for each entry of a list that a row has. */
function sizeOf({ columns }: RecordType<AnyRow>, rows: AnyRow[]): number {
  let size = rows.length;
  for (const { field, type } of columns) if (type === 'json') for (const row of rows) size += row[field]?.length ?? 0;
  return size;
}

/** Stamps cannot show that a database has gone back in time, as in a restore. That takes longer than this. */
const trustedForMs = 1000;

export function highestStamp(type: RecordType<AnyRow>, rows: Iterable<AnyRow>): number {
  let highest = 0;
  for (const row of rows) highest = Math.max(highest, row[type.stamp as string]);
  return highest;
}

export function withChanges(type: RecordType<AnyRow>, { rows }: Known, changed: AnyRow[]): readonly AnyRow[] {
  if (changed.length === 0) return rows;
  return [...new Map([...rows, ...changed].map((row) => [keyOf(type, row), row])).values()];
}

export class KnownParts {
  readonly #known = new LRUCache<string, Known>({ maxSize: 100_000, sizeCalculation: ({ size }) => size });

  of(type: RecordType<AnyRow>, campaignId: string): Known | undefined {
    const known = this.#known.size === 0 ? undefined : this.#known.get(`${type.name} ${campaignId}`);
    return known && performance.now() - known.readAtMs < trustedForMs ? known : undefined;
  }

  keep(type: RecordType<AnyRow>, { id, sortKey, version }: Campaign, rows: AnyRow[], readAtMs: number): void {
    const size = sizeOf(type, rows);
    if (size >= leastSize)
      this.#known.set(`${type.name} ${id}`, {
        sortKey,
        version,
        rows,
        size,
        stamp: highestStamp(type, rows),
        readAtMs,
      });
  }
}
