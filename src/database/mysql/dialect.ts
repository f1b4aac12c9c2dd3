import { assignments, type Dialect, lockClause, matches, placeholder } from '../dialect.js';
import { type Column, cellsOf, namesOf } from '../table.js';

const fromRows = ({ name }: Column): string => `v.${name}`;

// The driver expands an array parameter to a list, and an array of arrays to a list of tuples.
export const mysqlDialect: Dialect = {
  clock: 'FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)',
  beginWrite: 'START TRANSACTION',
  beginSnapshot: 'START TRANSACTION READ ONLY',
  forUpdate: 'FOR UPDATE',

  among: (values) => ({ sql: 'IN (?)', param: values }),

  lookup({ table, selection, index, by, lock }) {
    const from = `SELECT ${selection} FROM ${table} t FORCE INDEX (${index})`;
    const one = `${from} WHERE ${matches(by, placeholder)} ${lockClause(lock)}`;
    const many = `${from} WHERE (${namesOf(by)}) IN (?) ${lockClause(lock)}`;
    return (keys) =>
      keys.length === 1
        ? { sql: one, params: keys.flat() }
        : { sql: many, params: [by.length === 1 ? keys.flat() : keys] };
  },

  insert(table, columns) {
    const sql = `INSERT INTO ${table} (${namesOf(columns)}) VALUES ?`;
    return (rows) => ({ sql, params: [cellsOf(rows, columns)] });
  },

  skipExisting: (column) => `ON DUPLICATE KEY UPDATE ${column} = ${column}`,

  update(shape) {
    const { table, by, set, add } = shape;
    const columns = [...set, ...add, ...by];
    const firstRow = `SELECT ${columns.map(({ name }) => `? AS ${name}`).join(', ')}`;
    const join = `STRAIGHT_JOIN ${table} t FORCE INDEX (PRIMARY) ON ${matches(by, fromRows)} SET ${assignments(shape, fromRows, 't.')}`;
    return (rows) => {
      const [first = [], ...rest] = cellsOf(rows, columns);
      return {
        sql: `UPDATE (${firstRow}${' UNION ALL SELECT ?'.repeat(rest.length)}) v ${join}`,
        params: [...first, ...rest],
      };
    };
  },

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
    const keys = indexes.map((index) => `${index.unique ? 'UNIQUE ' : ''}KEY ${name}_${index.name} (${index.columns})`);
    const lines = [...body, ...(key ? [`PRIMARY KEY (${key})`] : []), ...keys];
    return [
      `CREATE TABLE IF NOT EXISTS ${name} (${lines.join(', ')}) ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARSET = utf8mb4`,
    ];
  },
  findTable: 'SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?',
  initialize: [],
  lockMigrations: "SELECT GET_LOCK(LEFT(CONCAT('onrush ', DATABASE()), 64), 86400)",
};
