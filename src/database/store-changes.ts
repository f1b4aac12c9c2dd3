import { prepareInsert, prepareUpdate, type WriteRows } from './bulk.js';
import type { Dialect } from './dialect.js';
import type { Statement } from './statement.js';
import type { Fields, Table } from './table.js';

const rowsPerStatement = 1000;

/** The values of each record that is not new, in the order of its table's columns. */
export type AsLoaded = Map<object, unknown[]>;

function freeze(value: unknown): void {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  for (const inner of Object.values(Object.freeze(value))) freeze(inner);
}

/** JSON is compared by identity, so it is frozen: a change within it throws, where it would have been lost. */
export function rememberAsLoaded(asLoaded: AsLoaded, row: object): void {
  const values = Object.values(row);
  for (const value of values) freeze(value);
  asLoaded.set(row, values);
}

/** A bit for each column that differs. A loaded row has its fields in the order of the columns. */
function changesIn(row: object, before: unknown[]): number {
  let bits = 0;
  let place = 0;
  for (const field in row) bits = bits * 2 + Number(row[field as keyof object] !== before[place++]);
  return bits;
}

export interface Changes<Row> {
  records: Iterable<Row>;
  /** Are deleted first, so one of the records may take such a key. */
  removed: Row[];
  asLoaded: AsLoaded;
  /** Is called for each record that is about to be written, and may change it further. */
  touch?(row: Row): void;
}

/**
 * Inserts the new records, and updates only those columns of the others that differ, which spares the indexes on the
 * rest. `counters` are written as differences.
 */
export function prepareStoreChanges<Row extends object>(
  dialect: Dialect,
  table: Table<Row>,
  by: Fields<Row>,
  counters: Fields<Row> = [],
): (changes: Changes<Row>) => Statement[] {
  const fields = table.columns.map(({ field }) => field as keyof Row & string);
  const insert = prepareInsert(dialect, table);
  const remove = dialect.delete(table.name, table.pick(by));
  const updates = new Map<number, WriteRows<Row>>();

  function updateFor(row: Row, before: unknown[]): WriteRows<Row> {
    const shape = changesIn(row, before);
    if (!updates.has(shape)) {
      const changed = fields.filter((field, place) => row[field] !== before[place]);
      const add = changed.filter((field) => counters.includes(field));
      updates.set(
        shape,
        prepareUpdate(dialect, table, { by, set: changed.filter((field) => !add.includes(field)), add }),
      );
    }
    return updates.get(shape) as WriteRows<Row>;
  }

  function withDifferences(row: Row, before: unknown[]): Row {
    if (counters.length === 0) return row;
    const copy = { ...row } as Record<string, number>;
    for (const field of counters) copy[field] = (row[field] as number) - (before[fields.indexOf(field)] as number);
    return copy as Row;
  }

  return ({ records, removed, asLoaded, touch }) => {
    const groups = new Map<WriteRows<Row>, Row[]>().set(remove, [...removed]);
    for (const record of records) {
      const before = asLoaded.get(record);
      if (before && changesIn(record, before) === 0) continue;
      touch?.(record);
      const write = before ? updateFor(record, before) : insert;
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
