import { AssertionError } from 'node:assert';
import { faultOf } from '../../database/database-error.js';
import type { RowLock } from '../../database/dialect.js';
import type { Statement } from '../../database/statement.js';
import { type Campaign, campaignById } from '../../rules/campaigns/campaign.js';
import { decideAll } from '../../rules/decide.js';
import { resolveAfterNextStarts } from '../../toolkit/batcher.js';
import { halves } from '../../toolkit/fail-alone.js';
import { findEventBatch } from '../events/event-batches.js';
import { findRows } from '../find-rows.js';
import type { Store } from '../store.js';
import { type CommandJob, campaignOf, commandsOf, withoutDamaged } from './command-jobs.js';
import { type Loaded, loadBatch, rememberBooks } from './load-batch.js';
import type { SaveBatch, Saving } from './save-batch.js';

interface Decided extends Loaded, Saving {
  answers: unknown[];
}

const mostTries = 4;
const retryWithinMs = 2000;

/**
 * Locks, loads, decides, writes and commits, and only then answers.
 *
 * A lost race or a lost connection is tried again. Any other failure is some command's own, so the batch is halved
 * until that command fails alone.
 */
export class BatchWrite {
  readonly #startedAtMs = performance.now();
  #tries = 0;
  #lockedAtMs: number | undefined;

  constructor(
    readonly store: Store,
    readonly save: SaveBatch,
    private jobs: CommandJob[],
    readonly lock: RowLock,
    /** Takes over the jobs whose campaigns are locked elsewhere. */
    readonly onSkipped: (jobs: CommandJob[]) => void,
  ) {}

  /** Whether it waited for its locks for longer than it has had them since. */
  get mostlyWaited(): boolean {
    const lockedAtMs = this.#lockedAtMs ?? performance.now();
    return lockedAtMs - this.#startedAtMs > performance.now() - lockedAtMs;
  }

  /** With `takeAgain`, it spends a round trip on the lock alone, and then also serves those who came meanwhile. */
  async run(takeAgain?: () => CommandJob[]): Promise<void> {
    const { store, lock } = this;
    let decided: Decided | undefined;
    this.#tries++;
    try {
      await store.database.write(lock === 'wait' ? 'wait' : 'write', async ({ run, commit }) => {
        if (takeAgain) {
          await run([this.#waitForLocks(this.jobs.map(campaignOf))]);
          this.#lockedAtMs = performance.now();
          this.jobs = takeAgain();
          if (this.jobs.length === 0) return;
        }
        const loaded = await loadBatch(store, run, commandsOf(this.jobs), lock);
        this.#lockedAtMs ??= performance.now();
        this.#handOn(loaded.lockedElsewhere);
        this.jobs = withoutDamaged(this.jobs, loaded.damaged);
        const deciding = decideAll(loaded.batch, loaded.books, commandsOf(this.jobs));
        let step = deciding.next();
        for (; !step.done; step = deciding.next()) await loaded.loadMore();
        decided = { ...loaded, ...this.save(loaded), answers: step.value };
        if (decided.statements.length > 0) await commit(decided.statements);
        this.#answer(decided);
      });
    } catch (error) {
      // Finding out may take seconds, and the lane has other campaigns to serve.
      if (decided?.receipt && faultOf(error) === 'unavailable') void this.#settleDoubt(decided, decided.receipt, error);
      else await this.#recover(error);
    }
  }

  #waitForLocks(campaignIds: Iterable<string>): Statement<Campaign> {
    const keys = [...new Set(campaignIds)].sort().map((id) => [id]);
    return findRows(this.store.database.dialect, campaignById, keys, 'wait');
  }

  #handOn(campaignIds: Set<string>): void {
    if (campaignIds.size === 0) return;
    this.onSkipped(this.jobs.filter((job) => campaignIds.has(campaignOf(job))));
    this.jobs = this.jobs.filter((job) => !campaignIds.has(campaignOf(job)));
  }

  #answer(decided: Decided): void {
    const { store } = this;
    const { batch, events, answers } = decided;
    rememberBooks(store, decided);
    // Outside the transaction's call, where a listener's failure would be taken for the batch's own.
    process.nextTick(() => {
      store.events.emit('batch', 'write', this.jobs.length, performance.now() - this.#startedAtMs);
      if (events.length > 0) store.events.emit('committed', events);
      for (const campaignId of batch.restocked) store.events.emit('restocked', campaignId);
    });
    resolveAfterNextStarts(this.jobs, answers);
  }

  #fail(error: unknown): void {
    for (const job of this.jobs) job.reject(error);
  }

  /** For a failure after which nothing was written. */
  async #recover(error: unknown): Promise<void> {
    const { store, save, jobs, lock, onSkipped } = this;
    if (jobs.length === 0) return;
    const fault = faultOf(error);
    const passing = fault === 'conflict' || fault === 'unavailable';
    if (passing && this.#tries < mostTries && performance.now() < this.#startedAtMs + retryWithinMs) return this.run();
    if (jobs.length === 1 || fault === 'unavailable' || fault === 'locked') return this.#fail(error);
    // It may take several commands to break an invariant, and then each half succeeds.
    if (error instanceof AssertionError) store.events.emit('unheardFailure', error);
    for (const half of halves(jobs, campaignOf)) await new BatchWrite(store, save, half, lock, onSkipped).run();
  }

  /** Once the locks come free, the transaction that had them is over, and its receipt tells how it ended. */
  async #settleDoubt(decided: Decided, receipt: string, cause: unknown): Promise<void> {
    const { database } = this.store;
    const look = [this.#waitForLocks(decided.books.keys()), findEventBatch(receipt)] as const;
    for (let tries = 0; tries < mostTries; tries++) {
      const found = await database.write('wait', ({ run }) => run(look)).catch(() => undefined);
      if (!found) continue;
      const [locked, receipts] = found;
      if (receipts.length > 0) return this.#answer(decided);
      // A batch that only made campaigns held no lock to wait for, and may yet commit.
      return locked.length > 0 ? this.#recover(cause) : this.#fail(cause);
    }
    // It may have been committed, so it must not be run again. The callers' retries will find out.
    this.#fail(cause);
  }
}
