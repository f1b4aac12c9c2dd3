import type { RowLock } from '../../database/dialect.js';
import { serverPoolSizes } from '../../database/driver.js';
import type { Refusal } from '../../protocol/problems.js';
import { linkOf } from '../../rules/campaigns/outline.js';
import type { Command, Operation } from '../../rules/command.js';
import { answerLockFree } from '../../rules/decide.js';
import { Batcher, resolveAfterNextStarts } from '../../toolkit/batcher.js';
import { readOrFailAlone } from '../../toolkit/fail-alone.js';
import type { Store } from '../store.js';
import { type CommandJob, campaignOf, commandsOf, withoutDamaged } from './command-jobs.js';
import { loadBatch, rememberBooks } from './load-batch.js';
import { prepareSave, type SaveBatch } from './save-batch.js';
import { BatchWrite } from './write-batch.js';

const bounds = { batchWeight: 2000, backlogWeight: 65_536, patienceMs: 5000 };

/** Leaves a connection for settling a commit that is in doubt. */
const mostWaitingLanes = serverPoolSizes.wait - 1;

/**
 * Takes each command to a batch.
 *
 * - The lock-free lane answers from a snapshot those that change nothing, and passes on the rest.
 * - The shared lane writes for any number of campaigns, and never waits for a lock.
 * - A campaign that is locked elsewhere gets a lane of its own to wait in, for as long as it has commands. Each such
 *   lane takes a connection, so when there are too many, the commands try the shared lane again after a pause.
 * - While such a lane spends most of its time waiting, it gets the lock first and takes its batch afterwards. Otherwise
 *   all who came during one wait would sit through the next as well.
 */
export class Lanes {
  readonly #store: Store;
  readonly #save: SaveBatch;
  readonly #lockFree = new Batcher<Command, unknown>({
    ...bounds,
    run: (jobs) =>
      readOrFailAlone(
        jobs,
        campaignOf,
        (some) => this.#answerLockFree(some),
        (job, error) => job.reject(error),
      ),
  });
  readonly #shared = new Batcher<Command, unknown>({
    ...bounds,
    evenOut: true,
    run: (jobs) => this.#batchOf(jobs, 'skip').run(),
  });
  readonly #waiting = new Map<string, Batcher<Command, unknown>>();

  /** How many commands the crowd has sent. */
  fromCrowd = 0;

  constructor(store: Store) {
    this.#store = store;
    this.#save = prepareSave(store);
  }

  /** The weight of the commands that wait for a batch. */
  get backlog(): number {
    return [this.#lockFree, this.#shared, ...this.#waiting.values()].reduce((sum, lane) => sum + lane.backlog, 0);
  }

  /** Whether a claim on the campaign would probably find no room. */
  isShedding(campaignId: string): boolean {
    return this.#lockFree.shedding || this.#writingLane(campaignId).shedding;
  }

  /** Commands `ofShop` wait in a line of their own. */
  submit<Input, Answer>(
    operation: Operation<Input, Answer>,
    campaignId: string,
    input: Input,
    ofShop = !operation.fromCrowd,
  ): Promise<Answer | Refusal> {
    if (operation.fromCrowd) this.fromCrowd++;
    const outline = this.#store.outlines.peek(campaignId);
    const likelyLockFree = operation.lockFree?.isLikely(outline, input, this.#store.database.now());
    if (operation.standsApart && !this.#waiting.has(campaignId)) this.#openLane(campaignId);
    const lane = likelyLockFree ? this.#lockFree : this.#writingLane(campaignId);
    const link = operation.subject && linkOf(outline, operation.subject(input));
    return lane.submit({ operation, campaignId, input }, operation.weight?.(input, outline), ofShop, link) as Promise<
      Answer | Refusal
    >;
  }

  #writingLane(campaignId: string): Batcher<Command, unknown> {
    return this.#waiting.get(campaignId) ?? this.#shared;
  }

  async #answerLockFree(jobs: CommandJob[]): Promise<void> {
    const commands = commandsOf(jobs);
    const startedAtMs = performance.now();
    const loaded = await this.#store.database.crowd.snapshot('snapshot', ({ run }) =>
      loadBatch(this.#store, run, commands),
    );
    const { books, damaged } = loaded;
    rememberBooks(this.#store, loaded);
    const answered: CommandJob[] = [];
    const answers: unknown[] = [];
    for (const job of withoutDamaged(jobs, damaged)) {
      try {
        const answer = answerLockFree(books, job.input);
        if (answer === undefined) this.#writingLane(campaignOf(job)).add(job);
        else {
          answered.push(job);
          answers.push(answer);
        }
      } catch (error) {
        job.reject(error);
      }
    }
    resolveAfterNextStarts(answered, answers);
    this.#store.events.emit('batch', 'lock_free', jobs.length, performance.now() - startedAtMs);
  }

  #batchOf(jobs: CommandJob[], lock: RowLock): BatchWrite {
    return new BatchWrite(this.#store, this.#save, jobs, lock, (skipped) => this.#setAside(skipped));
  }

  #setAside(jobs: CommandJob[]): void {
    const later: CommandJob[] = [];
    for (const job of jobs) {
      const campaignId = campaignOf(job);
      const lane = this.#waiting.get(campaignId) ?? this.#openLane(campaignId);
      if (lane) lane.add(job);
      else later.push(job);
    }
    if (later.length === 0) return;
    const waitedMs = performance.now() - (later.at(-1) as CommandJob).addedAtMs;
    setTimeout(
      () => {
        for (const job of later) this.#writingLane(campaignOf(job)).add(job);
      },
      Math.min(waitedMs / 4, 250),
    );
  }

  #openLane(campaignId: string): Batcher<Command, unknown> | undefined {
    if (this.#waiting.size === mostWaitingLanes) return undefined;
    let isContended = true;
    const lane = new Batcher<Command, unknown>({
      ...bounds,
      run: async (jobs, takeAgain) => {
        const batch = this.#batchOf(jobs, 'wait');
        await batch.run(isContended ? takeAgain : undefined);
        isContended = batch.mostlyWaited;
      },
      onIdle: () => this.#waiting.delete(campaignId),
    });
    this.#waiting.set(campaignId, lane);
    return lane;
  }
}
