import { assignments, type Dialect, matches, placeholder, type RowLock } from './dialect.js';
import type { Cell, Statement } from './statement.js';
import { type Column, cellsOf, type Fields, namesOf, type Table, varyingFieldsOf } from './table.js';

export interface Lookup<Row> {
  /** The index's name as the migration gives it. The primary key if absent. */
  index?: string;
  by: Fields<Row>;
  rest?: Fields<Row>;
  lock?: RowLock;
  also?: string;
}

export type FindRows<Row> = (keys: Cell[][]) => Statement<Row>;

/** `varying` spares it finding the fields in which the rows differ. */
export type WriteRows<Row> = (rows: readonly Row[], varying?: Set<string>) => Statement;

/** Finds the rows that match any of many keys. The keys must be distinct. */
export function prepareLookup<Row>(dialect: Dialect, table: Table<Row>, lookup: Lookup<Row>): FindRows<Row> {
  const build = dialect.lookup({
    table: table.name,
    selection: table.selection,
    index: lookup.index ? `${table.name}_${lookup.index}` : 'PRIMARY',
    by: table.pick(lookup.by),
    rest: table.pick(lookup.rest ?? []),
    lock: lookup.lock,
    also: lookup.also,
  });
  return (keys) => {
    const { sql, params } = build(keys);
    return { sql, params, decode: table.decode };
  };
}

/** Plain SQL costs less than the bulk form for a single row, which is what an idle server writes. */
function oneOrMany<Row extends object>(sql: string, columns: readonly Column[], many: WriteRows<Row>): WriteRows<Row> {
  return (rows, varying) =>
    rows.length === 1 ? { sql, params: cellsOf(rows, columns)[0] as Cell[] } : many(rows, varying);
}

/** Leaves out the columns that are null in every row: about half of those of a new order. */
export function prepareInsert<Row extends object>(dialect: Dialect, table: Table<Row>): WriteRows<Row> {
  const variants = new Map<number, WriteRows<Row>>();
  return (rows) => {
    const varying = varyingFieldsOf(rows);
    const used = table.columns.map(({ field }) => varying.has(field) || rows[0]?.[field as keyof Row] !== null);
    const shape = used.reduce((bits, isUsed) => bits * 2 + Number(isUsed), 0);
    let insert = variants.get(shape);
    if (!insert) {
      const columns = table.columns.filter((_, place) => used[place]);
      const one = `INSERT INTO ${table.name} (${namesOf(columns)}) VALUES (${columns.map(placeholder).join(', ')})`;
      insert = oneOrMany(one, columns, dialect.insert(table.name, columns));
      variants.set(shape, insert);
    }
    return insert(rows, varying);
  };
}

/** Passes over the rows whose key exists. */
export function prepareInsertNew<Row extends object>(dialect: Dialect, { name, columns }: Table<Row>): WriteRows<Row> {
  const insert = dialect.insert(name, columns);
  const ending = dialect.skipExisting((columns[0] as Column).name);
  return (rows) => {
    const { sql, params } = insert(rows);
    return { sql: `${sql} ${ending}`, params };
  };
}

/** `by` starts with the primary key. */
export function prepareUpdate<Row extends object>(
  dialect: Dialect,
  table: Table<Row>,
  { by, set, add = [] }: { by: Fields<Row>; set: Fields<Row>; add?: Fields<Row> },
): WriteRows<Row> {
  const shape = { table: table.name, by: table.pick(by), set: table.pick(set), add: table.pick(add) };
  const one = `UPDATE ${table.name} AS t SET ${assignments(shape, placeholder)} WHERE ${matches(shape.by, placeholder)}`;
  return oneOrMany(one, table.pick([...set, ...add, ...by]), dialect.update(shape));
}
