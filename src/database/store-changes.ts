import { type Fields, prepareInsert, prepareUpdate, type WriteRows } from './bulk.js';
import type { Dialect } from './dialect.js';
import type { Statement } from './statement.js';
import type { Table } from './table.js';

const rowsPerStatement = 1000;

/** Gives the statements that store the records. `asLoaded` has the earlier state of each that is not new. */
export type StoreChanges<Row> = (records: Iterable<Row>, asLoaded: Map<object, object>) => Statement[];

/**
 * Inserts the new records, and updates only those columns of the others that differ, which spares the indexes on the
 * rest. A JSON field differs if it is another object. `counters` are written as differences.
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

  function updateFor(row: Row, before: Row): WriteRows<Row> | undefined {
    const differs = (field: keyof Row): boolean => row[field] !== before[field];
    const shape = fields.reduce((bits, field) => bits * 2 + Number(differs(field)), 0);
    if (shape !== 0 && !updates.has(shape)) {
      const set = fields.filter((field) => differs(field) && !counters.includes(field));
      updates.set(shape, prepareUpdate(dialect, table, { by, set, add: counters.filter(differs) }));
    }
    return updates.get(shape);
  }

  function withDifferences(row: Row, before: Row): Row {
    if (counters.length === 0) return row;
    const copy = { ...row } as Record<string, number>;
    for (const field of counters) copy[field] = (row[field] as number) - (before[field] as number);
    return copy as Row;
  }

  return (records, asLoaded) => {
    const groups = new Map<WriteRows<Row>, Row[]>();
    for (const record of records) {
      const before = asLoaded.get(record) as Row | undefined;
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
