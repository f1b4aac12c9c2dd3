import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { confirmedOnly } from './confirmed-only.js';
import { refuseUnfinishedCopy } from './copy/copy-mark.js';
import { Database } from './database.js';
import type { Driver } from './driver.js';
import { FencedDatabase } from './fence.js';
import { currentFormat, migrate, requireFormat, type Upgrade } from './migrate.js';
import { statement } from './statement.js';

export type DatabaseAddress = { engine: 'sqlite'; path: string } | { engine: 'postgres' | 'mysql'; url: string };

export interface OpenOptions {
  readOnly: boolean;
  /** Only a copy may open what an earlier copy left unfinished. */
  asCopyTarget?: boolean;
  /** For a reader that can do with an older format. */
  olderToo?: boolean;
  /** Without it, an older format is refused. */
  upgrade?: Upgrade;
}

/** Each driver is loaded only by those who use it. */
async function driverFor(address: DatabaseAddress, readOnly: boolean): Promise<Driver> {
  switch (address.engine) {
    case 'postgres':
      return (await import('./postgres/driver.js')).postgresDriver(address.url);
    case 'mysql':
      return (await import('./mysql/driver.js')).mysqlDriver(address.url);
    case 'sqlite':
      if (!readOnly) await mkdir(dirname(address.path), { recursive: true, mode: 0o700 });
      else if (!existsSync(address.path)) throw new Error(`There is no file at ${address.path}`);
      return (await import('./sqlite/driver.js')).sqliteDriver(address.path, readOnly);
  }
}

/** A replica, or an account that may only read, would pass for ready and then fail every claim. */
const writeNothing = statement('UPDATE onrush_salt SET salt = salt WHERE id = 0');

/** A server that cannot work is refused before anything on it has changed. */
async function prepareServer(database: Database, upgrade: Upgrade | undefined): Promise<void> {
  const { unfit } = await database.dialect.inspect(database);
  if (unfit) throw new Error(unfit);
  await migrate(database, upgrade);
  await database.query('maintenance', writeNothing);
}

/** Sets an empty database up, unless it is opened only to be read. */
export async function openDatabase(
  address: DatabaseAddress,
  { readOnly, asCopyTarget, olderToo = false, upgrade }: OpenOptions,
): Promise<Database> {
  const driver = await driverFor(address, readOnly);
  const setUp = new Database(driver);
  try {
    if (readOnly) await requireFormat(setUp, olderToo);
    else await (address.engine === 'sqlite' ? migrate : prepareServer)(setUp, upgrade);
    if (!asCopyTarget) await refuseUnfinishedCopy(setUp);
  } finally {
    // Also lets go of the migration lock.
    await setUp.close();
  }
  return new FencedDatabase(readOnly ? driver : confirmedOnly(driver), currentFormat);
}
