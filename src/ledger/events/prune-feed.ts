import { backgroundOf } from '../../database/background-share.js';
import type { Database } from '../../database/database.js';
import { statement } from '../../database/statement.js';
import { defineTable, select } from '../../database/table.js';
import { limits } from '../../protocol/limits.js';
import { dayMs } from '../../protocol/time.js';
import { eventBatches } from './event-batches.js';

const ages = defineTable(eventBatches.name, { createdAt: 'integer', lastPosition: 'integer' });

const rowsAtOnce = 100;

/**
 * Deletes old events up to a position at most. It takes only from the feed's start, so what is left has no gap, and
 * each slice moves the mark of that start in its own transaction.
 */
export async function pruneFeed(database: Database, upToAtMost: number, stopping: AbortSignal): Promise<void> {
  const oldest = `WHERE last_position > 0 AND last_position <= ? ORDER BY last_position LIMIT ${rowsAtOnce}`;
  while (!stopping.aborted) {
    const rows = await database.query('read', select(ages, oldest, upToAtMost));
    const keepFrom = database.now() - limits.eventDays * dayMs;
    const firstKept = rows.findIndex(({ createdAt }) => createdAt >= keepFrom);
    const upTo = rows[(firstKept < 0 ? rows.length : firstKept) - 1]?.lastPosition;
    if (upTo === undefined) return;
    const prune = () =>
      database.write('write', ({ commit }) =>
        commit([
          statement('UPDATE onrush_feed SET pruned_position = ? WHERE id = 1 AND pruned_position < ?', upTo, upTo),
          statement(`DELETE FROM ${ages.name} WHERE last_position > 0 AND last_position <= ?`, upTo),
        ]),
      );
    await backgroundOf(database).take(prune, stopping);
  }
}
