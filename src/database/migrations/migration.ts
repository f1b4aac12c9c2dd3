/**
 * A migration is a list of steps between two fences: it drops the last format's, and ends by making its own.
 *
 * SQLite and PostgreSQL run it in one transaction, so a kill leaves no trace. MySQL commits each statement. There the
 * format's row in `onrush_migrations` is written first, which makes older versions refuse the database. Until the end,
 * its `applied_at` is minus the number of steps that are left. A kill may come between a step and that count, so each
 * step must be safe to run twice in a row.
 */
import type { Run } from '../database.js';
import type { Dialect, TableShape } from '../dialect.js';
import { fenceOf } from '../fence.js';
import { statement } from '../statement.js';
import { selectNumber, selectText } from '../table.js';

interface Change {
  /** For the log. */
  doing: string;
  /** One statement for MySQL. */
  sql: string[];
  /** A table, or `table.column`, or `table.index`. For a statement that would fail if that were there already. */
  makes?: string;
}

/** It is run for one slice of a table after another, and has the condition `column > ? AND column <= ?`. */
type Backfill = {
  doing: string;
  /** The first column of the table's key. */
  over: [table: string, column: string];
} & ({ sql: string } | { fill(run: Run, after: string, last: string): Promise<void> });

export type Step = Change | Backfill;

export interface Migration {
  /** The tables that it makes or changes, as they are afterwards. */
  tables(types: Dialect['types']): TableShape[];
  steps(dialect: Dialect): Step[];
}

/** The parts of one migration. A table that several change has the shape that the last gives it. */
export const inTurn = (...parts: Migration[]): Migration => ({
  tables: (types) => parts.flatMap(({ tables }) => tables(types)),
  steps: (dialect) => parts.flatMap(({ steps }) => steps(dialect)),
});

export type OnProgress = (status: string, percent?: number) => void;

const rowsAtOnce = 20_000;

async function backfill(run: Run, step: Backfill, onPercent: (percent: number) => void) {
  const [table, column] = step.over;
  const [[total], [last]] = await run([
    selectNumber(`SELECT count(*) FROM ${table}`),
    selectText(`SELECT ${column} FROM ${table} ORDER BY ${column} DESC LIMIT 1`),
  ]);
  const sliceEnd = `SELECT ${column} FROM ${table} WHERE ${column} > ? ORDER BY ${column} LIMIT 1 OFFSET ${rowsAtOnce - 1}`;
  for (let after = '', done = 0; last !== undefined; done += rowsAtOnce) {
    onPercent(Math.floor((100 * done) / (total as number)));
    const [[end]] = await run([selectText(sliceEnd, after)]);
    await ('sql' in step ? run([statement(step.sql, after, end ?? last)]) : step.fill(run, after, end ?? last));
    if (end === undefined) return;
    after = end;
  }
}

async function change(run: Run, { findMade }: Dialect, { sql, makes }: Change): Promise<void> {
  if (makes && findMade && (await run([selectNumber(findMade, makes)]))[0].length > 0) return;
  await run(sql.map((text) => statement(text)));
}

/** The caller holds the migration lock. `stepsLeft` is given if the migration was cut short. */
export async function applyMigration(
  run: Run,
  dialect: Dialect,
  { format, stepsLeft, ...migration }: Pick<Migration, 'steps'> & { format: number; stepsLeft?: number },
  onProgress: OnProgress,
): Promise<void> {
  const fence = { name: fenceOf(format), body: [`id ${dialect.types.integer} NOT NULL`], key: 'id' };
  const steps: Step[] = [
    { doing: 'shutting older versions out', sql: [`DROP TABLE IF EXISTS ${fenceOf(format - 1)}`] },
    ...migration.steps(dialect),
    { doing: 'letting this version in', sql: dialect.createTable(fence) },
  ];
  let left = stepsLeft || steps.length;
  if (!stepsLeft)
    await run([statement('INSERT INTO onrush_migrations (version, applied_at) VALUES (?, ?)', format, -left)]);
  for (const step of steps.slice(-left)) {
    const status = `Upgrading to format ${format}, step ${steps.length - --left} of ${steps.length}: ${step.doing}`;
    onProgress(status);
    await ('over' in step ? backfill(run, step, (percent) => onProgress(status, percent)) : change(run, dialect, step));
    await run([
      statement(
        `UPDATE onrush_migrations SET applied_at = ${left > 0 ? -left : dialect.clock} WHERE version = ${format}`,
      ),
    ]);
  }
}
