import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { processTables } from '../../database/copy/stored-tables.js';
import { Database } from '../../database/database.js';
import { currentFormat, findFormat } from '../../database/migrate.js';
import { sqliteDriver } from '../../database/sqlite/driver.js';
import { statement } from '../../database/statement.js';
import { kinds } from '../../kinds/kinds.js';
import { audit } from '../../ledger/audit/audit.js';
import type { AuditReport } from '../../protocol/audit.js';
import { type Flags, readDatabaseAddress } from '../config/config.js';
import { secretsPath } from '../config/secrets.js';
import { connect, describeDatabase } from '../start/connect.js';

export type BackupReport = Awaited<ReturnType<typeof backUp>>;

function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return one === other || (a !== undefined && a.ino === b?.ino && a.dev === b.dev);
}

function checkDestination(file: string, inUse: string[], overwrite: boolean): void {
  if (inUse.some((path) => isSameFile(path, file))) throw new Error(`${file} is one of Onrush's own files.`);
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new Error(`${file} is not a file.`);
  // SQLite would replay that log into the backup.
  if (existsSync(`${file}-wal`)) throw new Error(`There is a ${file}-wal, so a database may be in use there.`);
  if (!overwrite && existsSync(file)) throw new Error(`${file} exists. Give another name, or --overwrite.`);
}

/** Does not migrate, which would give the file a write-ahead log: a backup is one file, even while it is being read. */
async function tidyAndAudit(path: string): Promise<AuditReport | undefined> {
  const backup = new Database(sqliteDriver(path, false));
  try {
    for (const table of processTables) await backup.query('maintenance', statement(`DELETE FROM ${table}`));
    // This version's audit cannot read an older format.
    if ((await findFormat(backup)).format < currentFormat) return undefined;
    return (await audit(backup, kinds)) as AuditReport;
  } finally {
    await backup.close();
  }
}

/** Reads one snapshot, so a running server is not held up. The file gets its name only when it is whole. */
export async function backUp(flags: Flags, destination: string, overwrite: boolean) {
  const address = readDatabaseAddress(flags);
  if (address.engine !== 'sqlite') {
    const tool = address.engine === 'postgres' ? 'pg_dump' : 'mysqldump --single-transaction';
    throw new Error(`This command is for SQLite. Back up ${describeDatabase(address)} with \`${tool}\`.`);
  }
  const file = resolve(destination);
  const secretsFile = resolve(secretsPath(flags));
  checkDestination(
    file,
    [secretsFile, ...['', '-wal', '-shm', '-journal'].map((end) => address.path + end)],
    overwrite,
  );

  const source = await connect(address, { readOnly: true, olderToo: true });
  const draft = `${file}.${randomBytes(6).toString('hex')}.partial`;
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(draft, '', { mode: 0o600 });
    await source.query('maintenance', statement('VACUUM INTO ?', draft));
    const report = await tidyAndAudit(draft);
    // Fails if the name was taken in the meantime.
    if (!overwrite) await writeFile(file, '', { flag: 'wx' });
    await rename(draft, file);
    return { file, bytes: statSync(file).size, ...(existsSync(secretsFile) && { secretsFile }), audit: report };
  } catch (error) {
    if (existsSync(draft)) await rm(draft);
    throw new Error(`Cannot write ${file}. ${(error as Error).message}`);
  } finally {
    await source.close();
  }
}
