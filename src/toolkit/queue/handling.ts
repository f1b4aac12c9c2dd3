import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, DeadLetter } from './queue.js';

/** What becomes of a message after one try. `attempts` counts its failures so far. */
export type Verdict =
  | { kind: 'done' }
  | { kind: 'release' }
  | { kind: 'retry'; attempts: number; delayMs: number }
  | ({ kind: 'dead' } & Pick<DeadLetter, 'attempts' | 'error' | 'failedAt'>);

/** On RabbitMQ the error is a header, and all of a message's headers must fit in one frame. */
const maxErrorLength = 1000;

const pauseMs = 500;

/** The part of consuming that every driver shares: it runs the handler, judges the result and counts what is running. */
export class Handling {
  readonly #stopping = new AbortController();
  readonly #waitingForRoom: (() => void)[] = [];
  #running = 0;

  constructor(
    readonly consumer: Consumer,
    readonly retryDelaysMs: readonly number[],
  ) {
    setMaxListeners(0, this.#stopping.signal);
  }

  /** How many more messages may start. */
  get room(): number {
    return this.consumer.prefetch - this.#running;
  }

  untilOneEnds(): Promise<void> {
    return new Promise((resolve) => this.#waitingForRoom.push(resolve));
  }

  /** The message takes up room until `settle` has ended. If that fails, the server delivers the message again. */
  start(body: string, earlierAttempts: number, settle: (verdict: Verdict) => Promise<unknown>): void {
    this.#running++;
    void this.#judge(body, earlierAttempts)
      .then(settle)
      .catch(() => {})
      .then(() => {
        this.#running--;
        for (const wake of this.#waitingForRoom.splice(0)) wake();
      });
  }

  async #judge(body: string, earlierAttempts: number): Promise<Verdict> {
    const stopping = this.#stopping.signal;
    if (stopping.aborted) return { kind: 'release' };
    try {
      await this.consumer.handle(body, stopping);
      return { kind: 'done' };
    } catch (failure) {
      if (stopping.aborted) return { kind: 'release' };
      const attempts = earlierAttempts + 1;
      const delayMs = this.retryDelaysMs[earlierAttempts];
      if (delayMs !== undefined) return { kind: 'retry', attempts, delayMs };
      const error = (failure instanceof Error ? failure.message : String(failure))
        .slice(0, maxErrorLength)
        .toWellFormed();
      return { kind: 'dead', attempts, error, failedAt: Date.now() };
    }
  }

  /** Tells the handlers, and waits until their messages are settled. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    while (this.#running > 0) await this.untilOneEnds();
  }
}

/** Tries at least once, and then until `work` succeeds. Fails only when `givingUp` has aborted. */
export async function retryUntilDone(work: () => Promise<unknown>, givingUp: AbortSignal): Promise<unknown> {
  for (;;) {
    try {
      return await work();
    } catch {
      await sleep(pauseMs, undefined, { signal: givingUp });
    }
  }
}
