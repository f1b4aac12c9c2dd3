/**
 * Gives committed events their places in the feed.
 *
 * A number taken inside a batch's transaction could commit after a higher one, and a reader would step over it. So
 * places are given afterwards, to rows that are already visible, by one transaction at a time under the lock of the
 * feed's single row. Rows are taken in the order of `seq`. A campaign's batches draw `seq` while they hold its lock,
 * so the feed keeps each campaign's order. Any process may run the relay at any time.
 */
import { prepareUpdate } from '../../database/bulk.js';
import type { Database } from '../../database/database.js';
import { statement } from '../../database/statement.js';
import { defineTable, select, selectNumber } from '../../database/table.js';
import { coalesced } from '../../toolkit/coalesced.js';
import { eventBatches } from './event-batches.js';

export const places = defineTable(eventBatches.name, {
  seq: 'integer',
  size: 'integer',
  weight: 'integer',
  lastPosition: 'integer',
});

export const selectFeedEnd = 'SELECT last_position FROM onrush_feed WHERE id = 1';

const rowsPerPass = 1000;

const unplacedRows = 'WHERE last_position IS NULL ORDER BY last_position, seq';

const unplaced = (limit: number) => select(places, `${unplacedRows} LIMIT ${limit}`);

/** The function given back resolves once every event that was committed before the call has its place. */
export function createRelay(database: Database): () => Promise<void> {
  const setPlaces = prepareUpdate(database.dialect, places, { by: ['seq'], set: ['lastPosition'] });

  const pass = (): Promise<number> =>
    database.write('write', async ({ run, commit }) => {
      const [[end], rows] = await run([
        selectNumber(`${selectFeedEnd} ${database.dialect.forUpdate}`),
        unplaced(rowsPerPass),
      ]);
      if (rows.length === 0) return 0;
      let position = end as number;
      for (const row of rows) {
        position += row.size;
        row.lastPosition = position;
      }
      await commit([setPlaces(rows), statement('UPDATE onrush_feed SET last_position = ? WHERE id = 1', position)]);
      return rows.length;
    });

  return coalesced(async () => {
    let more = (await database.query('snapshot', unplaced(1))).length > 0;
    while (more) more = (await pass()) === rowsPerPass;
  });
}

/** How long the oldest event that has no place yet has been waiting for one. */
export async function readRelayLagMs(database: Database): Promise<number> {
  const oldest = `SELECT ${database.dialect.clock} - created_at FROM ${places.name} ${unplacedRows} LIMIT 1`;
  return (await database.query('snapshot', selectNumber(oldest)))[0] ?? 0;
}
