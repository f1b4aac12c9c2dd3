import { setTimeout as sleep } from 'node:timers/promises';
import type { Database, Run } from './database.js';
import { faultOf } from './database-error.js';
import type { Dialect, TableShape } from './dialect.js';
import { firstFormat, firstTables } from './migrations/001-first-format/first-format.js';
import { earlierEvents } from './migrations/002-earlier-events.js';
import { entries } from './migrations/002-entries.js';
import { erasure } from './migrations/002-erasure.js';
import { money } from './migrations/002-money.js';
import { packetsApart } from './migrations/002-packets-apart.js';
import { sales } from './migrations/002-sales.js';
import { traces } from './migrations/002-traces.js';
import { wholeEvents } from './migrations/002-whole-events.js';
import { applyMigration, inTurn, type Migration, type OnProgress } from './migrations/migration.js';
import { statement } from './statement.js';
import { defineTable, select, selectNumber, selectText } from './table.js';

/** Each brings the format before it to the next, starting from format 1. A released one never changes. */
const migrations: Migration[] = [
  inTurn(packetsApart, traces, wholeEvents, money, sales, entries, erasure, earlierEvents),
];

export const currentFormat = 1 + migrations.length;

export function currentTables(types: Dialect['types']): TableShape[] {
  const byName = new Map(firstTables(types).map((shape) => [shape.name, shape]));
  for (const shape of migrations.flatMap(({ tables }) => tables(types))) {
    const before = shape.key ? undefined : byName.get(shape.name);
    byName.set(shape.name, before ? { ...before, body: [...before.body, ...shape.body] } : shape);
  }
  return [...byName.values()];
}

export interface Upgrade {
  /** The upgrade waits while this holds, so that one new process cannot stop a whole deployment. */
  isServed(database: Database): Promise<boolean>;
  onProgress: OnProgress;
}

interface Found {
  /** 0 for an empty database. */
  format: number;
  /** Of the migration to that format. */
  stepsLeft: number;
}

const applied = defineTable('onrush_migrations', {
  version: 'integer',
  appliedAt: 'integer',
});

async function readFormat(run: Run, dialect: Dialect): Promise<Found> {
  const [tables] = await run([selectNumber(dialect.findTable, applied.name)]);
  const [rows = []] = tables.length === 0 ? [] : await run([select(applied, 'ORDER BY version DESC LIMIT 1')]);
  const { version: format, appliedAt } = rows[0] ?? { version: 0, appliedAt: 0 };
  if (format > currentFormat) {
    throw new Error(
      `It was written by a newer Onrush (format ${format}; this one knows up to ${currentFormat}). ` +
        'It has not been changed. Upgrade Onrush.',
    );
  }
  return { format, stepsLeft: Math.max(0, -appliedAt) };
}

export const findFormat = (database: Database): Promise<Found> =>
  database.snapshot('maintenance', ({ run }) => readFormat(run, database.dialect));

const isOlder = ({ format, stepsLeft }: Found): boolean => format > 0 && format < currentFormat && stepsLeft === 0;

const olderFormat = ({ format }: Found): Error =>
  new Error(`It is of the older format ${format}. Back it up, and run \`onrush serve\` to upgrade it.`);

export async function requireFormat(database: Database, olderToo: boolean): Promise<void> {
  const found = await findFormat(database);
  if (found.format === 0) throw new Error('It has not been set up by Onrush. Run `onrush serve` on it first.');
  if (found.stepsLeft > 0) throw new Error('Its upgrade has not finished. If none is under way, run `onrush serve`.');
  if (isOlder(found) && !olderToo) throw olderFormat(found);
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

/** MySQL answers with 0 or NULL, and no error, when a limit on a statement's time ends the wait. */
async function lock(run: Run, dialect: Dialect): Promise<void> {
  const [[answer]] = await run([selectText(dialect.lockMigrations)]);
  if (answer === '0' || answer === 'null') return lock(run, dialect);
}

/** Sets an empty database up, and finishes a migration that was cut short. Only with `upgrade` does it begin one. */
export async function migrate(database: Database, upgrade?: Upgrade): Promise<void> {
  const { dialect } = database;
  let seen = await findFormat(database);
  // Not under the lock, which on SQLite would silence the heartbeats.
  while (isOlder(seen) && (await upgrade?.isServed(database))) {
    await sleep(200);
    seen = await findFormat(database);
  }
  for (const sql of dialect.initialize) await initialize(database, sql);
  if (seen.format === currentFormat && seen.stepsLeft === 0) return;

  const onProgress: OnProgress = (seen.format > 0 && upgrade?.onProgress) || (() => {});
  onProgress('Taking the lock for the upgrade');
  await database.write('maintenance', async ({ run, commit }) => {
    await lock(run, dialect);
    const found = await readFormat(run, dialect);
    if (isOlder(found) && !upgrade) throw olderFormat(found);
    if (found.format === 0) {
      for (const sql of firstFormat(dialect)) await run([statement(sql)]);
      await run([statement(`INSERT INTO ${applied.name} (${applied.selection}) VALUES (1, ${dialect.clock})`)]);
    }
    for (const [place, { steps }] of migrations.entries()) {
      const format = place + 2;
      if (format > found.format) await applyMigration(run, dialect, { format, steps }, onProgress);
      else if (format === found.format && found.stepsLeft > 0)
        await applyMigration(run, dialect, { ...found, steps }, onProgress);
    }
    await commit([]);
  });
}
