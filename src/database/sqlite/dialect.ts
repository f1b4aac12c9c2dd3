import {
  afterAsRow,
  andAlso,
  assignments,
  createTableThenIndexes,
  type Dialect,
  matches,
  onConflictUpdate,
  placeholder,
} from '../dialect.js';
import { type Column, cellsOf, namesOf, sharedCellsOf } from '../table.js';
import { inspectSqlite } from './inspect.js';

/** A relation `v` made of one JSON parameter: an array of rows, each an array of cells. */
const rows = 'jsonb_each(?) v';

const cellAmong = (columns: readonly Column[]) => (column: Column) => `(v.value ->> ${columns.indexOf(column)})`;

/** It ends with the connection that sets the file up. A backfill would otherwise write each index page many times. */
const cacheForMigrations = 'PRAGMA cache_size = -128000';

// One writer at a time holds the whole file, so there are no row locks.
export const sqliteDialect: Dialect = {
  clock: "CAST(round(unixepoch('subsec') * 1000) AS INTEGER)",
  beginWrite: 'BEGIN IMMEDIATE',
  beginSnapshot: 'BEGIN',
  forUpdate: '',
  hasPartialIndexes: true,

  among: (values) => ({ sql: 'IN (SELECT value FROM jsonb_each(?))', param: JSON.stringify(values) }),

  lookup({ table, selection, index, by, also }) {
    const own = selection.replace(/\w+/g, 't.$&');
    const source = `${table} t ${index === 'PRIMARY' ? '' : `INDEXED BY ${index}`}`;
    const one = `SELECT ${selection} FROM ${source} WHERE ${matches(by, placeholder)} ${andAlso(also)}`;
    const many = `SELECT ${own} FROM ${rows} CROSS JOIN ${source} ON ${matches(by, cellAmong(by))} ${andAlso(also)}`;
    return (keys) =>
      keys.length === 1 ? { sql: one, params: keys.flat() } : { sql: many, params: [JSON.stringify(keys)] };
  },

  insert(table, columns) {
    const sharedOrAtPlace = columns.map(() => 'coalesce(?, v.value ->> CAST(? AS INTEGER))');
    const sql = `INSERT INTO ${table} (${namesOf(columns)}) SELECT ${sharedOrAtPlace.join(', ')} FROM ${rows} WHERE true`;
    return (records, varyingFields) => {
      const shared = sharedCellsOf(records, columns, varyingFields);
      const varying = columns.filter((_, place) => shared[place] === undefined);
      const params = columns.flatMap((column, place) =>
        shared[place] === undefined ? [null, varying.indexOf(column)] : [shared[place], null],
      );
      return { sql, params: [...params, JSON.stringify(cellsOf(records, varying))] };
    };
  },

  skipExisting: () => 'ON CONFLICT DO NOTHING',
  updateExisting: onConflictUpdate,

  update(shape) {
    const columns = [...shape.set, ...shape.add, ...shape.by];
    const incoming = cellAmong(columns);
    const sql = `UPDATE ${shape.table} AS t SET ${assignments(shape, incoming)} FROM ${rows} WHERE ${matches(shape.by, incoming)}`;
    return (records) => ({ sql, params: [JSON.stringify(cellsOf(records, columns))] });
  },

  delete(table, by) {
    const sql = `DELETE FROM ${table} WHERE (${namesOf(by)}) IN (SELECT ${by.map(cellAmong(by)).join(', ')} FROM ${rows})`;
    return (records) => ({ sql, params: [JSON.stringify(cellsOf(records, by))] });
  },

  after: afterAsRow,
  afterLoad: () => [],

  types: {
    key: 'TEXT',
    text: 'TEXT',
    json: 'TEXT',
    integer: 'INTEGER',
    flag: 'INTEGER',
    serial: 'INTEGER PRIMARY KEY',
  },
  // Wide rows do better under a rowid: the tree is shallower, and the other indexes need not repeat the key.
  createTable: (shape) => createTableThenIndexes(shape, shape.key?.includes(',') ? 'STRICT, WITHOUT ROWID' : 'STRICT'),
  findTable: "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?",
  // Each order rewrites a page of the buyer index, so small pages are quicker. A file keeps the size that it began with.
  initialize: ['PRAGMA page_size = 2048', 'PRAGMA journal_mode = WAL', cacheForMigrations],
  // BEGIN IMMEDIATE has taken the lock already.
  lockMigrations: 'SELECT 1',
  inspect: inspectSqlite,
};
