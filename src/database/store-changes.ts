import { prepareInsert, prepareUpdate, type WriteRows } from './bulk.js';
import type { Dialect } from './dialect.js';
import type { Cell, Statement } from './statement.js';
import { cellOf, type Fields, type Table } from './table.js';

const rowsPerStatement = 1000;

/** The cells of each record that is not new. JSON is kept as text, so that a change within it shows too. */
export type AsLoaded = Map<object, Cell[]>;

export function rememberAsLoaded<Row extends object>(asLoaded: AsLoaded, { columns }: Table<Row>, row: Row): void {
  asLoaded.set(
    row,
    columns.map((column) => cellOf(row, column)),
  );
}

export type StoreChanges<Row> = (records: Iterable<Row>, asLoaded: AsLoaded) => Statement[];

/**
 * Inserts the new records, and updates only those columns of the others that differ, which spares the indexes on the
 * rest. `counters` are written as differences.
 */
export function prepareStoreChanges<Row extends object>(
  dialect: Dialect,
  table: Table<Row>,
  by: Fields<Row>,
  counters: Fields<Row> = [],
): StoreChanges<Row> {
  const fields = table.columns.map(({ field }) => field as keyof Row & string);
  const insert = prepareInsert(dialect, table);
  const updates = new Map<number, WriteRows<Row>>();

  function updateFor(row: Row, before: Cell[]): WriteRows<Row> | undefined {
    const differs = table.columns.map((column, place) => cellOf(row, column) !== before[place]);
    const shape = differs.reduce((bits, isChanged) => bits * 2 + Number(isChanged), 0);
    if (shape !== 0 && !updates.has(shape)) {
      const changed = fields.filter((_, place) => differs[place]);
      const add = changed.filter((field) => counters.includes(field));
      updates.set(
        shape,
        prepareUpdate(dialect, table, { by, set: changed.filter((field) => !add.includes(field)), add }),
      );
    }
    return updates.get(shape);
  }

  function withDifferences(row: Row, before: Cell[]): Row {
    if (counters.length === 0) return row;
    const copy = { ...row } as Record<string, number>;
    for (const field of counters) copy[field] = (row[field] as number) - (before[fields.indexOf(field)] as number);
    return copy as Row;
  }

  return (records, asLoaded) => {
    const groups = new Map<WriteRows<Row>, Row[]>();
    for (const record of records) {
      const before = asLoaded.get(record);
      const write = before ? updateFor(record, before) : insert;
      if (!write) continue;
      const row = before ? withDifferences(record, before) : record;
      if (!groups.get(write)?.push(row)) groups.set(write, [row]);
    }
    const statements: Statement[] = [];
    for (const [write, rows] of groups) {
      while (rows.length > 0) statements.push(write(rows.splice(0, rowsPerStatement)));
    }
    return statements;
  };
}
