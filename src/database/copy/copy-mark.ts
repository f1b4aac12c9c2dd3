/**
 * A copy marks its target before it writes, and takes the mark off once the result is verified. In between, and after
 * any failure or crash, nothing but another copy opens that database. The mark is a row for format 0 in the record of
 * migrations. It holds a number that the copy drew, so that of two copies only the later can finish.
 */
import { randomInt } from 'node:crypto';
import type { Database, Run, Transaction } from '../database.js';
import { statement } from '../statement.js';
import { selectNumber } from '../table.js';

const selectMark = selectNumber('SELECT applied_at FROM onrush_migrations WHERE version = 0');
const deleteMark = statement('DELETE FROM onrush_migrations WHERE version = 0');

export async function refuseUnfinishedCopy(database: Database): Promise<void> {
  if ((await database.query('maintenance', selectMark)).length === 0) return;
  throw new Error('A copy into it has not finished. If none is under way, run `onrush copy` again.');
}

export interface MarkedTarget {
  /** A transaction that runs only while the mark is still this copy's. */
  write(work: (transaction: Transaction) => Promise<unknown>): Promise<unknown>;
  unmark(): Promise<unknown>;
}

/** `requireEmpty` is skipped where an earlier copy left its mark, as all that is there came from that copy. */
export async function markTarget(target: Database, requireEmpty: (run: Run) => Promise<void>): Promise<MarkedTarget> {
  const own = randomInt(2 ** 47);
  const underLock = (work: (transaction: Transaction, mark: unknown) => Promise<unknown>): Promise<unknown> =>
    target.write('maintenance', async (transaction) => {
      const [, [mark]] = await transaction.run([statement(target.dialect.lockMigrations), selectMark]);
      return work(transaction, mark);
    });

  await underLock(async ({ run, commit }, mark) => {
    if (mark === undefined) await requireEmpty(run);
    await commit([deleteMark, statement('INSERT INTO onrush_migrations (version, applied_at) VALUES (0, ?)', own)]);
  });

  const write: MarkedTarget['write'] = (work) =>
    underLock((transaction, mark) => {
      if (mark !== own) throw new Error('Another copy has taken the target over.');
      return work(transaction);
    });
  return { write, unmark: () => write(({ commit }) => commit([deleteMark])) };
}
