/** Lets a fixed number of tasks run at once. Those who wait are served in order. */
export class Slots {
  readonly #waiting: (() => void)[] = [];

  constructor(private free: number) {}

  /** Resolves once the task has been started. It must deal with its own failures. */
  async start(task: () => Promise<void>): Promise<void> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    void task().finally(() => {
      const next = this.#waiting.shift();
      if (next) next();
      else this.free++;
    });
  }

  /** The same, but settles as the task does. */
  run<Result>(task: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => void this.start(() => task().then(resolve, reject)));
  }
}
