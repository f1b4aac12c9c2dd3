import { prepareInsert } from '../bulk.js';
import type { Database } from '../database.js';
import { statement } from '../statement.js';
import { selectNumber } from '../table.js';
import type { MarkedTarget } from './copy-mark.js';
import { readTable } from './read-table.js';
import { storedTables } from './stored-tables.js';

export type RowCounts = Record<string, number>;

export async function countRows(database: Database): Promise<RowCounts> {
  const counts = await database.snapshot('maintenance', ({ commit }) =>
    commit(storedTables.map(({ name }) => selectNumber(`SELECT count(*) FROM ${name}`))),
  );
  return Object.fromEntries(storedTables.map(({ name }, place) => [name, counts[place]?.[0] as number]));
}

/** Replaces the target's rows with those of one snapshot of the source, in one transaction, with two pages in memory. */
export async function copyRows(
  source: Database,
  target: Database,
  marked: MarkedTarget,
  onPage: (rows: number) => void,
): Promise<void> {
  await marked.write(({ run, commit }) =>
    source.snapshot('maintenance', async (snapshot) => {
      for (const table of storedTables) {
        const insert = prepareInsert(target.dialect, table);
        const pages = readTable(snapshot.run, source.dialect, table);
        let [page] = await Promise.all([pages.next(), run([statement(`DELETE FROM ${table.name}`)])]);
        while (!page.done) {
          onPage(page.value.length);
          [page] = await Promise.all([pages.next(), run([insert(page.value)])]);
        }
      }
      await commit([]);
    }),
  );
  for (const { name, serial } of storedTables) {
    for (const sql of target.dialect.afterLoad(name, serial)) await target.query('maintenance', statement(sql));
  }
}
