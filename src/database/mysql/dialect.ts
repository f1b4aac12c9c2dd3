import { raw, escape as toLiteral } from 'mysql2';
import { andAlso, assignments, type Dialect, lockClause } from '../dialect.js';
import type { Cell } from '../statement.js';
import { type Column, cellOf, cellsOf, namesOf, sharedCellsOf } from '../table.js';
import { inspectMysql } from './inspect.js';

const isUniform = (cells: Cell[]): boolean => cells.every((cell) => cell === cells[0]);

/** A condition that matches any of the keys, in the form that is cheapest to parse and to plan. */
function anyOf(by: readonly Column[], keys: Cell[][]): { sql: string; params: unknown[] } {
  const cells = by.map((_, place) => keys.map((key) => key[place] as Cell));
  const varies = cells.map((column) => !isUniform(column));
  const sql = by.map(({ name }, place) => `${name} ${varies[place] ? 'IN (?)' : '= ?'}`).join(' AND ');
  if (varies.filter(Boolean).length <= 1)
    return { sql, params: cells.map((column, place) => (varies[place] ? column : column[0])) };
  const one = by.map(({ name }) => `${name} = ?`).join(' AND ');
  return { sql: keys.map(() => one).join(' OR '), params: keys.flat() };
}

/** What the rows share is escaped only once. */
function toTuples(rows: readonly object[], columns: readonly Column[], varying?: Set<string>): string {
  const shared = sharedCellsOf(rows, columns, varying).map((cell) => (cell === undefined ? cell : toLiteral(cell)));
  const tuples = rows.map((row) => columns.map((column, place) => shared[place] ?? toLiteral(cellOf(row, column))));
  return `(${tuples.join('),(')})`;
}

// The driver expands an array parameter to a list.
export const mysqlDialect: Dialect = {
  clock: 'FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)',
  beginWrite: 'START TRANSACTION',
  beginSnapshot: 'START TRANSACTION READ ONLY',
  forUpdate: 'FOR UPDATE',
  changeNothing: ["INSERT INTO onrush_salt (id, salt) VALUES (0, '')", 'DELETE FROM onrush_salt WHERE id = 0'],
  hasPartialIndexes: false,

  // With one value MariaDB reads all of its rows and sorts them, whatever the limit. With two it walks a range in order.
  among: (values) => ({ sql: 'IN (?)', param: values.length === 1 ? [...values, ''] : values }),

  forceIndex: (index) => `FORCE INDEX (${index})`,

  lookup({ table, selection, index, by, lock, also }) {
    const from = `SELECT ${selection} FROM ${table} t FORCE INDEX (${index})`;
    return (keys) => {
      const { sql, params } = anyOf(by, keys);
      return { sql: `${from} WHERE (${sql}) ${andAlso(also)} ${lockClause(lock)}`, params };
    };
  },

  insert(table, columns) {
    const sql = `INSERT INTO ${table} (${namesOf(columns)}) VALUES ?`;
    return (rows, varying) => ({ sql, params: [raw(toTuples(rows, columns, varying))] });
  },

  skipExisting: (column) => `ON DUPLICATE KEY UPDATE ${column} = ${column}`,
  updateExisting: (_, assign) => `ON DUPLICATE KEY UPDATE ${assign((column) => `VALUES(${column})`).join(', ')}`,

  // Joining a table of values costs more than twice as much as picking each row's value by the place of its key.
  update(shape) {
    const { table, by } = shape;
    const place = `FIELD(CONCAT_WS(' ', ${namesOf(by)}), ?)`;
    return (rows) => {
      const keys = cellsOf(rows, by);
      const params: unknown[] = [];
      const set = assignments(shape, (column) => {
        const cells = rows.map((row) => cellOf(row, column));
        const uniform = isUniform(cells);
        params.push(...(uniform ? [cells[0]] : [keys.map((key) => key.join(' ')), cells]));
        return uniform ? '?' : `ELT(${place}, ?)`;
      });
      const where = anyOf(by, keys);
      return {
        sql: `UPDATE ${table} t FORCE INDEX (PRIMARY) SET ${set} WHERE ${where.sql}`,
        params: [...params, ...where.params],
      };
    };
  },

  delete: (table, by) => (rows) => {
    const { sql, params } = anyOf(by, cellsOf(rows, by));
    return { sql: `DELETE t FROM ${table} t FORCE INDEX (PRIMARY) WHERE ${sql}`, params };
  },

  // A comparison of rows would scan the index from its start.
  after: (columns, key) => ({
    sql: columns
      .map(({ name }, place) =>
        [...columns.slice(0, place).map((same) => `${same.name} = ?`), `${name} > ?`].join(' AND '),
      )
      .join(' OR '),
    params: key.flatMap((_, place) => key.slice(0, place + 1)),
  }),
  afterLoad: (table) => [`ANALYZE TABLE ${table}`],

  types: {
    // Every collation that MySQL and MariaDB share ignores trailing spaces. 128 characters take up to 512 bytes.
    key: 'VARBINARY(512)',
    text: 'TEXT',
    json: 'LONGTEXT',
    integer: 'BIGINT',
    flag: 'TINYINT',
    serial: 'BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY',
  },
  // DDL commits at once here, so a table is made whole in one statement that can be run again after a crash.
  createTable({ name, body, key, indexes = [] }) {
    // No index is partial here, so one that another begins with would only repeat it.
    const needed = indexes.filter(
      ({ columns, unique }) => unique || !indexes.some((other) => other.columns.startsWith(`${columns},`)),
    );
    const keys = needed.map((index) => `${index.unique ? 'UNIQUE ' : ''}KEY ${name}_${index.name} (${index.columns})`);
    const lines = [...body, ...(key ? [`PRIMARY KEY (${key})`] : []), ...keys];
    return [
      `CREATE TABLE IF NOT EXISTS ${name} (${lines.join(', ')}) ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARSET = utf8mb4`,
    ];
  },
  findTable: 'SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?',
  findMade: `SELECT 1 FROM (
    SELECT table_name AS owner, column_name AS part FROM information_schema.columns WHERE table_schema = DATABASE()
    UNION ALL SELECT table_name, index_name FROM information_schema.statistics WHERE table_schema = DATABASE()
  ) parts WHERE ? IN (owner, CONCAT(owner, '.', part))`,
  initialize: [],
  lockMigrations: "SELECT GET_LOCK(LEFT(CONCAT('onrush ', DATABASE()), 64), 86400)",
  inspect: inspectMysql,
};
