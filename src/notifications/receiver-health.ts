import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from './transport.js';

const awayAfterFailures = 20;
const longestPauseMs = 2000;

/**
 * Slows a courier to a call now and then while its receiver seems to be away. The events then wait in the feed, where
 * they cost nothing, instead of each becoming a failed delivery.
 */
export class ReceiverHealth {
  #failuresInRow = 0;
  #nextTurnAtMs = 0;

  constructor(readonly onBack: () => void) {}

  get away(): boolean {
    return this.#failuresInRow >= awayAfterFailures;
  }

  /** For a call that carried so many events. */
  note(failure: Failure | undefined, events: number): void {
    if (failure?.unreachable) {
      this.#failuresInRow += events;
      return;
    }
    if (this.away) this.onBack();
    this.#failuresInRow = 0;
  }

  async waitForTurn(signal: AbortSignal): Promise<void> {
    if (!this.away) return;
    const pauseMs = Math.min(100 * 2 ** (this.#failuresInRow - awayAfterFailures), longestPauseMs);
    this.#nextTurnAtMs = Math.max(this.#nextTurnAtMs, performance.now()) + pauseMs;
    await sleep(this.#nextTurnAtMs - performance.now(), undefined, { signal });
  }
}
