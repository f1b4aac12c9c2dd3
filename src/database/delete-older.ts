import type { Database } from './database.js';
import { idFloor } from './sortable-ids.js';
import { statement } from './statement.js';
import { selectText } from './table.js';

/** Deletes the rows whose sortable `id` is from before `time`, a slice at a time. */
export async function deleteOlder(
  database: Database,
  table: string,
  time: number,
  stopping: AbortSignal,
): Promise<void> {
  const oldest = selectText(`SELECT id FROM ${table} WHERE id < ? ORDER BY id LIMIT 2000`, idFloor(time));
  while (!stopping.aborted) {
    const last = (await database.query('read', oldest)).at(-1);
    if (last === undefined) return;
    await database.query('write', statement(`DELETE FROM ${table} WHERE id <= ?`, last));
  }
}
