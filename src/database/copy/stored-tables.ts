import type { TableShape } from '../dialect.js';
import { currentTables } from '../migrate.js';
import { type Column, type ColumnType, defineTable, type Table } from '../table.js';

export type StoredRow = Record<string, string | number | null>;

/** A table with all of its columns, whose cells are left as they are stored. */
export interface StoredTable extends Table<StoredRow> {
  key: Column[];
  serial: string | undefined;
}

/** Given these in place of a database's types, a definition reads as a column's name and then its kind. */
const kinds = { key: 'key', text: 'text', json: 'text', integer: 'integer', flag: 'integer', serial: 'serial' };

function toStoredTable({ name, body, key }: TableShape): StoredTable {
  const columns = body
    .map((line) => line.split(' ') as [name: string, kind: string])
    .filter(([, kind]) => Object.hasOwn(kinds, kind));
  const serial = columns.find(([, kind]) => kind === 'serial')?.[0];
  const types = columns.map(([column, kind]) => [column, (column === serial ? 'integer' : kind) as ColumnType]);
  const table = defineTable(name, Object.fromEntries(types)) as Table<StoredRow>;
  return { ...table, key: table.pick(((key ?? serial) as string).split(/, */)), serial };
}

/** These describe the processes that are running on a database, and mean nothing in a copy of it. */
export const processTables = ['onrush_nodes', 'onrush_locks'];

/** The tables of the current format that make up a deployment's data. Each database has its own record of migrations. */
export const storedTables: StoredTable[] = currentTables(kinds)
  .filter(({ name }) => name !== 'onrush_migrations' && !processTables.includes(name))
  .map(toStoredTable);
