import { setTimeout as sleep } from 'node:timers/promises';
import type { Database, Run } from './database.js';
import { faultOf } from './database-error.js';
import type { Dialect } from './dialect.js';
import { firstFormat } from './migrations/001-first-format/first-format.js';
import { packets } from './migrations/002-packets/packets.js';
import { statement } from './statement.js';
import { selectNumber } from './table.js';

/** Migration n brings format n - 1 to format n. A released one never changes. `storedTables` lists the result. */
const migrations: ((dialect: Dialect) => string[])[] = [firstFormat, packets];

async function readFormat(run: Run, dialect: Dialect): Promise<number> {
  const [found] = await run([selectNumber(dialect.findTable, 'onrush_migrations')]);
  if (found.length === 0) return 0;
  const [[format]] = await run([selectNumber('SELECT max(version) FROM onrush_migrations')]);
  if (format && format > migrations.length) {
    throw new Error(
      `It was written by a newer Onrush (format ${format}; this one knows up to ${migrations.length}). ` +
        'It has not been changed. Upgrade Onrush.',
    );
  }
  return format ?? 0;
}

const currentFormat = (database: Database): Promise<number> =>
  database.snapshot('maintenance', ({ run }) => readFormat(run, database.dialect));

export async function requireCurrentFormat(database: Database): Promise<void> {
  if ((await currentFormat(database)) < migrations.length) {
    throw new Error('It has not been set up by this version of Onrush. Run `onrush serve` on it first.');
  }
}

/** SQLite does not wait when two processes switch a new file's journal at the same moment: one is refused. */
async function initialize(database: Database, sql: string, triesLeft = 100): Promise<void> {
  try {
    await database.query('maintenance', statement(sql));
  } catch (error) {
    if (faultOf(error) !== 'locked' || triesLeft === 0) throw error;
    await sleep(20);
    await initialize(database, sql, triesLeft - 1);
  }
}

export async function migrate(database: Database): Promise<void> {
  const { dialect } = database;
  const found = await currentFormat(database);
  for (const sql of dialect.initialize) await initialize(database, sql);
  if (found === migrations.length) return;

  await database.write('maintenance', async ({ run, commit }) => {
    await run([statement(dialect.lockMigrations)]);
    let format = await readFormat(run, dialect);
    for (const migration of migrations.slice(format)) {
      for (const sql of migration(dialect)) await run([statement(sql)]);
      await run([
        statement(`INSERT INTO onrush_migrations (version, applied_at) VALUES (?, ${dialect.clock})`, ++format),
      ]);
    }
    await commit([]);
  });
}
