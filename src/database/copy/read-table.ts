import type { Run } from '../database.js';
import type { Dialect } from '../dialect.js';
import { splitBySize } from '../split-by-size.js';
import type { Cell } from '../statement.js';
import { cellsOf, namesOf, select, selectNumber } from '../table.js';
import type { StoredRow, StoredTable } from './stored-tables.js';

const pageRows = 2000;
const pageBytes = 1024 * 1024;

/** Every row, in the order of the key. Rows are measured before they are read, as one may hold megabytes of events. */
export async function* readTable(run: Run, dialect: Dialect, table: StoredTable): AsyncGenerator<StoredRow[]> {
  const texts = table.columns.filter(({ type }) => type === 'text');
  const bytes = ['0', ...texts.map(({ name }) => `COALESCE(octet_length(${name}), 0)`)].join(' + ');
  let lastKey: Cell[] | undefined;

  function following(limit: number): [sql: string, ...params: Cell[]] {
    const order = `ORDER BY ${namesOf(table.key)} LIMIT ?`;
    if (!lastKey) return [order, limit];
    const { sql, params } = dialect.after(table.key, lastKey);
    return [`WHERE ${sql} ${order}`, ...params, limit];
  }

  for (let measured = pageRows; measured === pageRows; ) {
    const [rest, ...params] = following(pageRows);
    const [sizes] = await run([selectNumber(`SELECT ${bytes} FROM ${table.name} ${rest}`, ...params)]);
    measured = sizes.length;
    for (const { length } of splitBySize(sizes, pageBytes, Number)) {
      const [rows] = await run([select(table, ...following(length))]);
      [lastKey] = cellsOf(rows.slice(-1), table.key);
      yield rows;
    }
  }
}
