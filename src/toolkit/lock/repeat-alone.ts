import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pause } from '../pause.js';
import { type Repeating, repeat } from '../repeat.js';
import { longestPollMs } from './leased-locks.js';
import type { Lease, Locks } from './locks.js';

/** Long enough for any waiter to find the lock free. */
const stepBackMs = 2 * longestPollMs;
const askAgainMs = 500;
/** How long a job waits for a silent server to confirm a release. */
const releasePatienceMs = 1000;

const giveBack = (lease: Lease | undefined) =>
  Promise.race([lease?.release(), sleep(releasePatienceMs, undefined, { ref: false })]);

/**
 * Like `repeat`, but of all processes only the lock's holder runs `work`, and it keeps the lock between runs.
 *
 * - `signal` aborts on `stop` and when the job may be another's. `work` may be a loop that runs until then.
 * - A holder whose work fails gives the lock up, as the fault may be its own.
 * - While the lock's server cannot be asked, every process runs the work.
 */
export function repeatAlone(
  locks: Locks,
  name: string,
  pauseMs: number,
  work: (signal: AbortSignal) => Promise<unknown>,
  onError: (error: unknown) => void,
): Repeating {
  const owner = randomUUID();
  const acquire = (waitMs: number, signal: AbortSignal) => locks.acquire(name, { owner, waitMs, signal });

  const runOnce = (signal: AbortSignal): Promise<unknown> =>
    work(signal).catch((error) => {
      if (!(signal.aborted && error?.name === 'AbortError')) throw error;
    });

  /** Ends when the server answers again, with the lock if that was free. */
  async function runUnlocked(stopping: AbortSignal): Promise<Lease | undefined> {
    const running = repeat(pauseMs, runOnce, onError);
    for (;;) {
      await pause(askAgainMs, stopping);
      const answer = await acquire(0, stopping).then(
        (lease) => ({ lease }),
        () => undefined,
      );
      if (!answer) continue;
      await running.stop();
      return answer.lease;
    }
  }

  async function runLocked(lease: Lease, stopping: AbortSignal): Promise<void> {
    const term = new AbortController();
    const signal = AbortSignal.any([stopping, lease.lost, term.signal]);
    try {
      while (!signal.aborted) {
        // Taking the lock again costs no round trip, and finds out if the lease ran out while this process stood still.
        const again = await acquire(0, signal).catch(() => undefined);
        try {
          if (again && !signal.aborted) await runOnce(signal);
        } finally {
          await again?.release();
        }
        await pause(pauseMs, signal);
      }
    } finally {
      term.abort();
      await giveBack(lease);
    }
  }

  async function takeTurn(stopping: AbortSignal): Promise<void> {
    const lease = await acquire(Number.POSITIVE_INFINITY, stopping).catch(() => runUnlocked(stopping));
    if (!lease) return;
    await runLocked(lease, stopping).catch((error) => {
      onError(error);
      return pause(Math.max(pauseMs, stepBackMs), stopping);
    });
  }

  return repeat(0, takeTurn, onError);
}
