import { faultOf } from '../../database/database-error.js';
import type { RowLock } from '../../database/dialect.js';
import type { Batch } from '../../rules/batch.js';
import type { Command } from '../../rules/command.js';
import { decideAll } from '../../rules/decide.js';
import { type Job, resolveAfterNextStarts } from '../../toolkit/batcher.js';
import { findEventBatch } from '../events/event-batches.js';
import type { Store } from '../store.js';
import { loadBatch, rememberOutlines } from './load-batch.js';

export type CommandJob = Job<Command, unknown>;

interface Decided {
  batch: Batch;
  jobs: CommandJob[];
  answers: unknown[];
  skipped: CommandJob[];
}

/** The batch may have been committed, so it must not be run again. */
export class OutcomeUnknown extends Error {
  override readonly name = 'OutcomeUnknown';
}

const mostTries = 4;
const retryWithinMs = 2000;

/** Once the locks come free, the transaction that had them is over, and its receipt tells how it ended. */
async function wasCommitted(store: Store, batch: Batch, receipt: string, tries = 1): Promise<boolean> {
  const { database, lookups } = store;
  const keys = [...batch.books.keys()].sort().map((id) => [id]);
  try {
    const [, found] = await database.write('wait', ({ run }) =>
      run([lookups.campaigns.wait(keys), findEventBatch(receipt)]),
    );
    return found.length > 0;
  } catch (error) {
    if (tries === mostTries) throw new OutcomeUnknown((error as Error).message);
    return wasCommitted(store, batch, receipt, tries + 1);
  }
}

async function tryOnce(store: Store, all: CommandJob[], lock: RowLock): Promise<Decided> {
  let inDoubt: { decided: Decided; receipt: string } | undefined;
  try {
    return await store.database.write(lock === 'wait' ? 'wait' : 'write', async ({ run, commit }) => {
      const loaded = await loadBatch(
        store,
        run,
        all.map(({ input }) => input),
        lock,
      );
      const { batch, lockedElsewhere } = loaded;
      const isSkipped = ({ input }: CommandJob): boolean => lockedElsewhere.has(input.campaignId);
      const skipped = lockedElsewhere.size === 0 ? [] : all.filter(isSkipped);
      const jobs = skipped.length === 0 ? all : all.filter((job) => !isSkipped(job));
      const decided = {
        batch,
        jobs,
        skipped,
        answers: decideAll(
          batch,
          jobs.map(({ input }) => input),
        ),
      };
      const { statements, receipt } = store.save(loaded);
      if (receipt !== undefined) inDoubt = { decided, receipt };
      if (statements.length > 0) await commit(statements);
      return decided;
    });
  } catch (error) {
    if (!inDoubt || faultOf(error) !== 'unavailable') throw error;
    if (!(await wasCommitted(store, inDoubt.decided.batch, inDoubt.receipt))) throw error;
    return inDoubt.decided;
  }
}

/**
 * Locks, loads, decides, writes and commits, and only then answers. Gives back the jobs whose campaigns it skipped.
 *
 * A lost race or a lost connection is tried again. Any other failure is some command's own, so the batch is halved
 * until that command fails alone.
 */
export async function writeBatch(store: Store, jobs: CommandJob[], lock: RowLock): Promise<CommandJob[]> {
  const retryUntilMs = performance.now() + retryWithinMs;
  for (let tries = 1; ; tries++) {
    try {
      const decided = await tryOnce(store, jobs, lock);
      rememberOutlines(store, decided.batch);
      resolveAfterNextStarts(decided.jobs, decided.answers);
      return decided.skipped;
    } catch (error) {
      const fault = faultOf(error);
      const passing = fault === 'conflict' || fault === 'unavailable';
      if (passing && tries < mostTries && performance.now() < retryUntilMs) continue;
      if (jobs.length === 1 || fault === 'unavailable' || fault === 'locked' || error instanceof OutcomeUnknown) {
        for (const job of jobs) job.reject(error);
        return [];
      }
      const half = jobs.length >> 1;
      const skipped = await writeBatch(store, jobs.slice(0, half), lock);
      return skipped.concat(await writeBatch(store, jobs.slice(half), lock));
    }
  }
}
