/**
 * Gathers jobs and runs them together, one batch at a time.
 *
 * - There is no timer. A batch starts at the end of the event loop's turn, or as soon as the one before it ends,
 *   with whatever has gathered. A job joins a batch that has started only through `takeAgain`.
 * - A batch weighs at most `batchWeight`, except that the first job of each line gets in however heavy it is.
 * - A load that jobs share, such as a record that all of them need, is weighed apart: once in a batch, up to
 *   `batchWeight` for each line, and not at all while they wait.
 * - Urgent and ordinary jobs wait in separate lines, each in order and each bounded by `backlogWeight`. Either line
 *   may fill half of a batch, and more when the other is short.
 * - A job that finds its line full, or that has waited for `patienceMs`, fails with `Overloaded` and is never run.
 * - `run` settles each job of its batch, or hands it on. If `run` throws, the jobs still unsettled fail with it.
 */
export interface Job<Input, Output> {
  readonly input: Input;
  readonly weight: number;
  readonly urgent: boolean;
  readonly shared: SharedLoad | undefined;
  readonly addedAtMs: number;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

export interface SharedLoad {
  key: string;
  weight: number;
}

export interface BatcherOptions<Input, Output> {
  /** `takeAgain` is for a batch that had to wait before it could begin. It puts the jobs back, and takes a new batch. */
  run(jobs: Job<Input, Output>[], takeAgain: () => Job<Input, Output>[]): Promise<unknown>;
  batchWeight: number;
  backlogWeight: number;
  patienceMs: number;
  /**
   * A batch that is not small takes half of what waits and what the last batch had. Callers who come back after their
   * answer form two groups that take turns, and this thread reads the one's requests while the other's batch is in
   * flight. If the groups are of unlike size, it has nothing to do for most of the larger batch.
   */
  evenOut?: boolean;
  onIdle?(): void;
}

export class Overloaded extends Error {
  override readonly name = 'Overloaded';
}

// Made once: shedding load must cost less than serving it.
const overloaded = new Overloaded('Too much work is waiting');

/** Smaller batches are not worth splitting. */
const leastEvenWeight = 32;

class Line<Entry extends Pick<Job<unknown, unknown>, 'weight' | 'shared'>> {
  entries: Entry[] = [];
  weight = 0;

  /** The first entry is taken whatever the room, so that a heavy one cannot wait for ever. */
  take(room: number, sharedRoom: number): Entry[] {
    const keys = new Set<string>();
    let count = 0;
    let taken = 0;
    let sharedTaken = 0;
    for (const { weight, shared } of this.entries) {
      if (shared && keys.size < keys.add(shared.key).size) sharedTaken += shared.weight;
      if ((taken + weight > room || sharedTaken > sharedRoom) && count > 0) break;
      taken += weight;
      count++;
    }
    this.weight -= taken;
    return this.entries.splice(0, count);
  }

  putBack(entries: Entry[]): void {
    this.entries = entries.concat(this.entries);
    for (const { weight } of entries) this.weight += weight;
  }
}

export class Batcher<Input, Output> {
  readonly #urgent = new Line<Job<Input, Output>>();
  readonly #ordinary = new Line<Job<Input, Output>>();
  #busy = false;
  #lastWeight = 0;
  #shedsAbove = Number.POSITIVE_INFINITY;

  constructor(readonly options: BatcherOptions<Input, Output>) {}

  get backlog(): number {
    return this.#urgent.weight + this.#ordinary.weight;
  }

  /** True from when an ordinary job is turned away until its line is half as long. Callers can then spare their work. */
  get shedding(): boolean {
    return this.#ordinary.weight > this.#shedsAbove;
  }

  submit(input: Input, weight = 1, urgent = false, shared?: SharedLoad): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.add({ input, weight, urgent, shared, addedAtMs: performance.now(), resolve, reject });
    });
  }

  /** Takes over a job from another batcher. */
  add(job: Job<Input, Output>): void {
    const line = job.urgent ? this.#urgent : this.#ordinary;
    if (line.weight + job.weight > this.options.backlogWeight) {
      this.#shed(job);
      return;
    }
    line.entries.push(job);
    line.weight += job.weight;
    if (this.#busy) return;
    this.#busy = true;
    setImmediate(() => this.#drain());
  }

  #shed(job: Job<Input, Output>): void {
    if (!job.urgent) this.#shedsAbove = this.#ordinary.weight / 2;
    job.reject(overloaded);
  }

  async #drain(): Promise<void> {
    while (this.backlog > 0) {
      let jobs = this.#takeBatch();
      const takeAgain = (): Job<Input, Output>[] => {
        this.#urgent.putBack(jobs.filter(({ urgent }) => urgent));
        this.#ordinary.putBack(jobs.filter(({ urgent }) => !urgent));
        jobs = this.#takeBatch();
        return jobs;
      };
      if (!this.shedding) this.#shedsAbove = Number.POSITIVE_INFINITY;
      try {
        if (jobs.length > 0) await this.options.run(jobs, takeAgain);
      } catch (error) {
        for (const job of jobs) job.reject(error);
      }
    }
    this.#busy = false;
    this.options.onIdle?.();
  }

  #takeBatch(): Job<Input, Output>[] {
    const { patienceMs, evenOut, batchWeight: most } = this.options;
    const { backlog } = this;
    const half = evenOut ? Math.max(leastEvenWeight, Math.ceil((backlog + this.#lastWeight) / 2)) : backlog;
    const batchWeight = Math.min(most, half);
    const urgentWeight = this.#urgent.weight;
    const urgent = this.#urgent.take(Math.max(batchWeight / 2, batchWeight - this.#ordinary.weight), most);
    const room = batchWeight - (urgentWeight - this.#urgent.weight);
    const jobs = urgent.concat(this.#ordinary.take(room, most));
    this.#lastWeight = backlog - this.backlog;
    const tooOldMs = performance.now() - patienceMs;
    return jobs.filter((job) => {
      if (job.addedAtMs < tooOldMs) this.#shed(job);
      return job.addedAtMs >= tooOldMs;
    });
  }
}

/**
 * For `run` to call as it ends. The answers are handed out a moment later, once the next batch has been started, so
 * that the database works on that one while this thread is busy answering.
 */
export function resolveAfterNextStarts<Output>(jobs: Job<unknown, Output>[], outputs: Output[]): void {
  process.nextTick(() => {
    for (const [place, job] of jobs.entries()) job.resolve(outputs[place] as Output);
  });
}
