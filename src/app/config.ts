import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { DatabaseAddress } from '../database/open-database.js';

function toDatabaseAddress(url: string): DatabaseAddress | undefined {
  const path = /^sqlite:(?:\/\/)?(.+)$/.exec(url)?.[1];
  if (path) return path === ':memory:' ? undefined : { engine: 'sqlite', path: resolve(path) };
  // A slash in a password would turn the rest of it into the database's name, which messages show.
  if (!URL.canParse(url) || new URL(url).pathname.includes('@') || new URL(url).hash) return undefined;
  if (/^postgres(ql)?:\/\//.test(url)) return { engine: 'postgres', url };
  return /^(mysql|mariadb):\/\/[^/]*\/[^?]/.test(url) ? { engine: 'mysql', url } : undefined;
}

interface Setting {
  variable: string;
  flag: string;
  help: string;
  /** What a right value looks like. The message for a wrong one never repeats it, as it may be a secret. */
  must: string;
  schema: z.ZodType;
}

export const configSettings = {
  host: {
    variable: 'ONRUSH_HOST',
    flag: '--host <address>',
    help: 'the address to listen on; 127.0.0.1 by default',
    must: 'an IP address or a host name',
    schema: z
      .string()
      .regex(/^[\w.:%-]+$/)
      .default('127.0.0.1'),
  },
  port: {
    variable: 'ONRUSH_PORT',
    flag: '--port <number>',
    help: 'the port to listen on; 7800 by default, and 0 for any free one',
    must: 'a whole number from 0 to 65535',
    schema: z.string().regex(/^\d+$/).transform(Number).pipe(z.int().max(65_535)).default(7800),
  },
  databaseUrl: {
    variable: 'ONRUSH_DATABASE_URL',
    flag: '--database-url <url>',
    help: 'sqlite:FILE, postgres://... or mysql://...; a SQLite file in the data folder by default',
    must: 'sqlite:FILE, postgres://USER:PASSWORD@HOST/DATABASE or mysql://USER:PASSWORD@HOST/DATABASE, with any special character in the password percent-encoded',
    schema: z.string().transform(toDatabaseAddress).pipe(z.custom<DatabaseAddress>(Boolean)).optional(),
  },
  dataDir: {
    variable: 'ONRUSH_DATA_DIR',
    flag: '--data-dir <folder>',
    help: 'where the secrets and the default database are kept; onrush-data by default',
    must: 'the path of a folder',
    schema: z.string().min(1).default('onrush-data'),
  },
  apiKey: {
    variable: 'ONRUSH_API_KEY',
    flag: '--api-key <key>',
    help: "the shop's key; made at the first start by default",
    must: '32 characters or more of printable ASCII, with no spaces',
    schema: z
      .string()
      .regex(/^[!-~]{32,}$/)
      .optional(),
  },
  buyerSecret: {
    variable: 'ONRUSH_BUYER_SECRET',
    flag: '--buyer-secret <secret>',
    help: 'signs buyer tokens; made at the first start by default',
    must: '32 characters or more',
    schema: z.string().min(32).optional(),
  },
  logLevel: {
    variable: 'ONRUSH_LOG_LEVEL',
    flag: '--log-level <level>',
    help: 'debug (a line for every request), info, warn, error or silent; info by default',
    must: 'debug, info, warn, error or silent',
    schema: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof configSettings;

export type Flags = Partial<Record<SettingName, string>>;

type Value<Name extends SettingName> = z.output<(typeof configSettings)[Name]['schema']>;

export function checkSetting<Name extends SettingName>(
  name: Name,
  given: string | undefined,
  source: string,
): Value<Name> {
  const { schema, must } = configSettings[name];
  const { success, data } = schema.safeParse(given);
  if (!success) throw new Error(`${source} must be ${must}.`);
  return data as Value<Name>;
}

/** A flag comes before its variable, and that before the default. */
export function readSetting<Name extends SettingName>(name: Name, flags: Flags): Value<Name> {
  const { variable, flag } = configSettings[name];
  return checkSetting(name, flags[name] ?? process.env[variable], `${variable} (${flag.split(' ')[0]})`);
}

export const readDatabaseAddress = (flags: Flags): DatabaseAddress =>
  readSetting('databaseUrl', flags) ?? {
    engine: 'sqlite',
    path: resolve(join(readSetting('dataDir', flags), 'onrush.db')),
  };
