import { randomBytes } from 'node:crypto';
import type { Dialect, TableShape } from '../../dialect.js';
import { accessTables } from './access-tables.js';
import { admissionTables } from './admission-tables.js';
import { eventTables } from './event-tables.js';
import { ledgerTables } from './ledger-tables.js';
import { statsTables } from './stats-tables.js';
import { systemTables } from './system-tables.js';

// Times are milliseconds since the epoch. An id that Onrush makes starts with its time, so an index on it is also
// an index on `created_at`.
const tables = [systemTables, ledgerTables, eventTables, admissionTables, accessTables, statsTables];

export const firstTables = (types: Dialect['types']): TableShape[] => tables.flatMap((group) => group(types));

/** The tables that have one row from the start, each with the values that follow its id. */
export const singleRows = (): Record<string, string> => ({
  onrush_access: '0',
  onrush_feed: '0 AS placed, 0 AS pruned',
  onrush_last_list: '0',
  onrush_salt: `'${randomBytes(16).toString('hex')}'`,
  onrush_settings: "1, '{}'",
});

export const firstFormat = (dialect: Dialect): string[] => [
  ...firstTables(dialect.types).flatMap((shape) => dialect.createTable(shape)),
  ...Object.entries(singleRows()).map(
    ([table, values]) =>
      `INSERT INTO ${table} SELECT 1, ${values} FROM (SELECT count(*) AS n FROM ${table}) found WHERE n = 0`,
  ),
];
