import { backgroundOf } from './background-share.js';
import type { Database } from './database.js';
import { type Condition, statement } from './statement.js';
import { cellsOf, select, selectText, type Table } from './table.js';

/** Rows differ a thousandfold in length, so a search takes as many as it gets through in about this time. */
const searchMs = 100;
const [fewestSearched, mostSearched] = [125, 4000];

export interface Rewrite<Row> {
  /** The rows to look at. It needs no index. */
  where: Required<Condition>;
  rowsAtOnce?: number;
  /** Gives those of the rows that must change, as they are to be stored. It may be called twice for a row. */
  change(rows: Row[]): Promise<Row[]>;
}

/** Goes through every row that the table has now, in the background's share. It throws once `stopping` aborts. */
export async function rewriteRows<Row extends { id: string }>(
  database: Database,
  table: Table<Row>,
  { where, rowsAtOnce = 100, change }: Rewrite<Row>,
  stopping: AbortSignal,
): Promise<void> {
  const { among, forUpdate } = database.dialect;
  const set = table.columns.filter(({ field }) => field !== 'id');
  const update = `UPDATE ${table.name} SET ${set.map(({ name }) => `${name} = ?`).join(', ')} WHERE id = ?`;
  const idsWhere = (rest: string, ...params: unknown[]): Promise<string[]> =>
    database.query('read', { ...selectText(`SELECT id FROM ${table.name} ${rest}`, ...params), planEachTime: true });

  let rowsSearched = 2 * fewestSearched;

  async function search(after: string, last: string): Promise<[end: string, found: string[]]> {
    const startedAtMs = performance.now();
    const sliceEnd = `WHERE id > ? AND id <= ? ORDER BY id LIMIT 1 OFFSET ${rowsSearched - 1}`;
    const [end = last] = await idsWhere(sliceEnd, after, last);
    const found = await idsWhere(`WHERE id > ? AND id <= ? AND ${where.sql}`, after, end, ...where.params);
    const next = performance.now() - startedAtMs < searchMs ? 2 * rowsSearched : rowsSearched / 2;
    rowsSearched = Math.min(Math.max(next, fewestSearched), mostSearched);
    return [end, found];
  }

  async function rewrite(ids: string[]): Promise<void> {
    const { sql, param } = among(ids);
    const find = (lock: string) => select(table, `WHERE id ${sql} ORDER BY id ${lock}`, param);
    // For a short text most matches are false, and those need no lock.
    if ((await change(await database.query('read', find('')))).length === 0) return;
    await database.write('write', async ({ run, commit }) => {
      const rows = await change((await run([find(forUpdate)]))[0]);
      await commit(cellsOf(rows, [...set, ...table.pick(['id'])]).map((cells) => statement(update, ...cells)));
    });
  }

  const inTurn = <Result>(slice: () => Promise<Result>): Promise<Result> => {
    stopping.throwIfAborted();
    return backgroundOf(database).take(slice, stopping);
  };
  const [last = ''] = await idsWhere('ORDER BY id DESC LIMIT 1');
  for (let after = ''; after !== last; ) {
    const [end, found] = await inTurn(() => search(after, last));
    while (found.length > 0) await inTurn(() => rewrite(found.splice(0, rowsAtOnce)));
    after = end;
  }
}
