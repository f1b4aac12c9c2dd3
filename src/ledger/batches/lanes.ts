import type { Refusal } from '../../protocol/problems.js';
import type { Command, Operation } from '../../rules/command.js';
import { answerLockFree } from '../../rules/decide.js';
import { Batcher, resolveAfterNextStarts } from '../../toolkit/batcher.js';
import type { Store } from '../store.js';
import { loadBatch, rememberOutlines } from './load-batch.js';
import { type CommandJob, writeBatch } from './write-batch.js';

const bounds = { batchWeight: 2000, backlogWeight: 65_536, patienceMs: 5000 };

/**
 * Takes each command to a batch.
 *
 * - The lock-free lane answers from a snapshot those that change nothing, and passes on the rest.
 * - The shared lane writes for any number of campaigns, and never waits for a lock.
 * - A campaign that is locked elsewhere gets a lane of its own to wait in, for as long as it has commands.
 */
export class Lanes {
  readonly #store: Store;
  readonly #lockFree = new Batcher<Command, unknown>({ ...bounds, run: (jobs) => this.#answerLockFree(jobs) });
  readonly #shared = new Batcher<Command, unknown>({ ...bounds, run: (jobs) => this.#writeShared(jobs) });
  readonly #waiting = new Map<string, Batcher<Command, unknown>>();

  constructor(store: Store) {
    this.#store = store;
  }

  submit<Input, Answer>(
    operation: Operation<Input, Answer>,
    campaignId: string,
    input: Input,
  ): Promise<Answer | Refusal> {
    const { lockFree } = operation;
    const likelyLockFree = lockFree?.isLikely(this.#store.outlines.peek(campaignId), input, Date.now());
    const lane = likelyLockFree ? this.#lockFree : this.#writingLane(campaignId);
    return lane.submit({ operation, campaignId, input }, operation.weight?.(input), !lockFree) as Promise<
      Answer | Refusal
    >;
  }

  #writingLane(campaignId: string): Batcher<Command, unknown> {
    return this.#waiting.get(campaignId) ?? this.#shared;
  }

  async #answerLockFree(jobs: CommandJob[]): Promise<void> {
    const commands = jobs.map(({ input }) => input);
    const { batch } = await this.#store.database.snapshot('snapshot', ({ run }) =>
      loadBatch(this.#store, run, commands, 'none'),
    );
    rememberOutlines(this.#store, batch);
    const answered: CommandJob[] = [];
    const answers: unknown[] = [];
    for (const job of jobs) {
      const answer = answerLockFree(batch, job.input);
      if (answer === undefined) this.#writingLane(job.input.campaignId).add(job);
      else answers[answered.push(job) - 1] = answer;
    }
    resolveAfterNextStarts(answered, answers);
  }

  async #writeShared(jobs: CommandJob[]): Promise<void> {
    for (const job of await writeBatch(this.#store, jobs, 'skip')) this.#ownLane(job.input.campaignId).add(job);
  }

  #ownLane(campaignId: string): Batcher<Command, unknown> {
    let lane = this.#waiting.get(campaignId);
    if (!lane) {
      lane = new Batcher({
        ...bounds,
        run: (jobs) => writeBatch(this.#store, jobs, 'wait'),
        onIdle: () => this.#waiting.delete(campaignId),
      });
      this.#waiting.set(campaignId, lane);
    }
    return lane;
  }
}
