import type { Connections } from './connections.js';
import type { Inspection } from './inspection.js';
import type { Cell, Statement } from './statement.js';
import { type Column, type ColumnType, namesOf, selectNumber } from './table.js';

export type RowLock = 'wait' | 'skip';

export interface LookupShape {
  table: string;
  selection: string;
  /** The index to use, which a planner cannot be trusted to choose on a table that was empty a second ago. */
  index: string;
  /** The index's leading columns, whose values are given. */
  by: readonly Column[];
  /** The index's remaining columns. */
  rest: readonly Column[];
  lock: RowLock | undefined;
  /** A further condition. The caller adds its parameters after those of the keys. */
  also: string | undefined;
}

export interface UpdateShape {
  table: string;
  /** The primary key. Only its last column may hold a space. */
  by: readonly Column[];
  set: readonly Column[];
  /** Columns that the given value is added to. */
  add: readonly Column[];
}

export interface IndexShape {
  name: string;
  columns: string;
  unique?: boolean;
  /** Leaves other rows out of the index, where the database can. */
  where?: string;
}

export interface TableShape {
  name: string;
  /** Column definitions and constraints. */
  body: readonly string[];
  /** The primary key's columns. Absent when a `serial` column is the key. */
  key?: string;
  indexes?: readonly IndexShape[];
  /** A large column that is written while locks are held, and so must not wait to be compressed. */
  uncompressed?: string;
}

/** All that differs between the databases. `lookup`, `insert`, `update` and `delete` take many rows in one statement. */
export interface Dialect {
  /** An expression for the database's time, in milliseconds since the epoch. */
  readonly clock: string;
  readonly beginWrite: string;
  readonly beginSnapshot: string;
  /** Ends a SELECT that locks its rows. */
  readonly forUpdate: string;
  /**
   * What a transaction that has locked a row must still do for its commit to reach a standby, with no effect on any
   * table. Absent where there are no standbys.
   */
  readonly changeNothing?: readonly string[];
  /** Otherwise an index has every row of its table, whatever its `where`. */
  readonly hasPartialIndexes: boolean;
  /** Follows an indexed key column, to match any of the values. The column must never be empty. */
  among(values: string[]): { sql: string; param: unknown };
  /** Follows a table's name. Absent where a query's order is enough to choose the index. */
  forceIndex?(index: string): string;
  lookup(shape: LookupShape): (keys: Cell[][]) => Statement;
  insert(table: string, columns: readonly Column[]): (rows: readonly object[], varying?: Set<string>) => Statement;
  /**
   * Ends an insert, so that it passes over rows whose key exists. `column` is any of the table's.
   * SQLite needs a WHERE between a FROM and this ending, or the next.
   */
  skipExisting(column: string): string;
  /** Ends an insert, so that a row whose `key` exists gets these assignments. `incoming` names a new row's cell. */
  updateExisting(key: string, assign: (incoming: (column: string) => string) => string[]): string;
  update(shape: UpdateShape): (rows: readonly object[]) => Statement;
  /** `by` is the primary key. */
  delete(table: string, by: readonly Column[]): (rows: readonly object[]) => Statement;
  /** Matches the rows that sort after a key, in a form that seeks in the index on those columns. */
  after(columns: readonly Column[], key: Cell[]): { sql: string; params: Cell[] };
  /** Run once a table has been filled with rows from elsewhere, which brought their own values of `serial`. */
  afterLoad(table: string, serial: string | undefined): string[];

  readonly types: Record<ColumnType | 'serial', string>;
  createTable(shape: TableShape): string[];
  /** Gives a row if the table named by its parameter exists. */
  readonly findTable: string;
  /** The same for a table, `table.column` or `table.index`. Absent where DDL is undone with its transaction. */
  readonly findMade?: string;
  /** Run outside any transaction, before the first table is made. */
  readonly initialize: readonly string[];
  /** Waits until no other process is migrating, and keeps others out until the transaction's connection closes. */
  readonly lockMigrations: string;
  /** Changes nothing, and needs no table. */
  inspect(database: Connections): Promise<Inspection>;
}

export const selectClock = ({ clock }: Dialect): Statement<number> =>
  selectNumber(`SELECT ${clock}`) as Statement<number>;

export const placeholder = (): string => '?';

export const assignments = ({ set, add }: UpdateShape, incoming: (column: Column) => string): string =>
  [
    ...set.map((column) => `${column.name} = ${incoming(column)}`),
    ...add.map((column) => `${column.name} = t.${column.name} + ${incoming(column)}`),
  ].join(', ');

export const matches = (by: readonly Column[], incoming: (column: Column) => string): string =>
  by.map((column) => `t.${column.name} = ${incoming(column)}`).join(' AND ');

export const afterAsRow: Dialect['after'] = (columns, key) => ({
  sql: `(${namesOf(columns)}) > (${columns.map(placeholder).join(', ')})`,
  params: key,
});

export const onConflictUpdate: Dialect['updateExisting'] = (key, assign) =>
  `ON CONFLICT (${key}) DO UPDATE SET ${assign((column) => `excluded.${column}`).join(', ')}`;

export const andAlso = (condition: string | undefined): string => (condition ? `AND ${condition}` : '');

export const lockClause = (lock: RowLock | undefined): string =>
  lock === undefined ? '' : `FOR UPDATE${lock === 'skip' ? ' SKIP LOCKED' : ''}`;

/** For the databases that have partial indexes and transactional DDL. */
export function createTableThenIndexes({ name, body, key, indexes = [] }: TableShape, options = ''): string[] {
  const lines = key ? [...body, `PRIMARY KEY (${key})`] : body;
  return [
    `CREATE TABLE ${name} (${lines.join(', ')}) ${options}`,
    ...indexes.map(
      (index) =>
        `CREATE ${index.unique ? 'UNIQUE ' : ''}INDEX ${name}_${index.name} ON ${name} (${index.columns})` +
        (index.where ? ` WHERE ${index.where}` : ''),
    ),
  ];
}
