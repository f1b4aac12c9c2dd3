import { randomBytes } from 'node:crypto';
import type { Dialect } from '../../dialect.js';
import { accessTables } from './access-tables.js';
import { admissionTables } from './admission-tables.js';
import { eventTables } from './event-tables.js';
import { ledgerTables } from './ledger-tables.js';
import { statsTables } from './stats-tables.js';
import { systemTables } from './system-tables.js';

// Times are milliseconds since the epoch. An id that Onrush makes starts with its time, so an index on it is also
// an index on `created_at`.
const tables = [systemTables, ledgerTables, eventTables, admissionTables, accessTables, statsTables];

const singleRow = (table: string, values: string): string =>
  `INSERT INTO ${table} SELECT 1, ${values} FROM (SELECT count(*) AS n FROM ${table}) found WHERE n = 0`;

export const firstFormat = (dialect: Dialect): string[] => [
  ...tables.flatMap((group) => group(dialect.types)).flatMap((shape) => dialect.createTable(shape)),
  singleRow('onrush_access', '0'),
  singleRow('onrush_feed', '0 AS placed, 0 AS pruned'),
  singleRow('onrush_last_list', '0'),
  singleRow('onrush_salt', `'${randomBytes(16).toString('hex')}'`),
  singleRow('onrush_settings', "1, '{}'"),
];
