import { setTimeout as sleep } from 'node:timers/promises';
import type { Outcome } from './transport.js';

const awayAfterFailures = 20;
const longestPauseMs = 2000;

/** How long a `Retry-After` holds back the events that it was not the answer to. */
const longestQuietMs = 60_000;

/** An overloaded receiver fails and answers by turns, and must not lose its back-off to that. */
const leastBetweenReturnsMs = 60_000;

/**
 * Slows a worker to a call now and then while its receiver seems to be away. The events then wait in the feed, where
 * they cost nothing, instead of each becoming a failed delivery.
 */
export class ReceiverHealth {
  #failuresInRow = 0;
  #nextTurnAtMs = 0;
  /** Since it was last said to be back. The worker before this one may have missed it too. */
  #missed = true;
  #nextReturnAtMs = 0;
  #quietUntilMs = 0;

  constructor(readonly onBack: () => void) {}

  get away(): boolean {
    return this.#failuresInRow >= awayAfterFailures;
  }

  get wantsQuiet(): boolean {
    return performance.now() < this.#quietUntilMs;
  }

  noteFirstAttempt(outcome: Outcome): void {
    this.#noteRetryAfter(outcome);
    if (outcome?.unreachable) {
      this.#failuresInRow++;
      this.#missed = true;
    } else this.#noteAnswer();
  }

  /** An event that fails again may be at fault itself, so it does not count against the receiver. */
  noteRetry(outcome: Outcome): void {
    this.#noteRetryAfter(outcome);
    if (!outcome?.unreachable) this.#noteAnswer();
  }

  async waitForTurn(signal: AbortSignal): Promise<void> {
    if (!this.away) return;
    const pauseMs = Math.min(100 * 2 ** (this.#failuresInRow - awayAfterFailures), longestPauseMs);
    this.#nextTurnAtMs = Math.max(this.#nextTurnAtMs, performance.now()) + pauseMs;
    await sleep(this.#nextTurnAtMs - performance.now(), undefined, { signal });
  }

  async keepQuiet(signal: AbortSignal): Promise<void> {
    while (this.wantsQuiet) await sleep(this.#quietUntilMs - performance.now(), undefined, { signal });
  }

  #noteRetryAfter(outcome: Outcome): void {
    if (!outcome?.unreachable || outcome.retryAfterMs === undefined) return;
    const untilMs = performance.now() + Math.min(outcome.retryAfterMs, longestQuietMs);
    this.#quietUntilMs = Math.max(this.#quietUntilMs, untilMs);
  }

  #noteAnswer(): void {
    if (this.away || (this.#missed && performance.now() >= this.#nextReturnAtMs)) {
      this.#missed = false;
      this.#nextReturnAtMs = performance.now() + leastBetweenReturnsMs;
      this.onBack();
    }
    this.#failuresInRow = 0;
  }
}
