import type { Dialect, RowLock } from './dialect.js';
import type { Cell, Statement } from './statement.js';
import type { Table } from './table.js';

type Fields<Row> = readonly (keyof Row & string)[];

export interface Lookup<Row> {
  /** The index's name as the migration gives it. The primary key if absent. */
  index?: string;
  by: Fields<Row>;
  rest?: Fields<Row>;
  lock?: RowLock;
}

export type FindRows<Row> = (keys: Cell[][]) => Statement<Row>;

export type WriteRows<Row> = (rows: readonly Row[]) => Statement;

/** Finds the rows that match any of many keys. The keys must be distinct. */
export function prepareLookup<Row>(dialect: Dialect, table: Table<Row>, lookup: Lookup<Row>): FindRows<Row> {
  const build = dialect.lookup({
    table: table.name,
    selection: table.selection,
    index: lookup.index ? `${table.name}_${lookup.index}` : 'PRIMARY',
    by: table.pick(lookup.by),
    rest: table.pick(lookup.rest ?? []),
    lock: lookup.lock,
  });
  return (keys) => {
    const { sql, params } = build(keys);
    return { sql, params, decode: table.decode };
  };
}

export const prepareInsert = <Row extends object>(dialect: Dialect, table: Table<Row>): WriteRows<Row> =>
  dialect.insert(table.name, table.columns);

/** `by` is the primary key. */
export function prepareUpdate<Row extends object>(
  dialect: Dialect,
  table: Table<Row>,
  { by, set, add = [] }: { by: Fields<Row>; set: Fields<Row>; add?: Fields<Row> },
): WriteRows<Row> {
  return dialect.update({ table: table.name, by: table.pick(by), set: table.pick(set), add: table.pick(add) });
}
