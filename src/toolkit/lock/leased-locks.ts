import type { LockDriver } from './lock-driver.js';
import type { Attempt, Lease, Locks } from './locks.js';
import { Tenure } from './tenure.js';

/** A waiter asks often at first, as most locks are held briefly, and then at this pace. */
export const longestPollMs = 250;
const shortestPollMs = 10;
/** One with a place in line is woken, and asks only to find out whether the server is still there. */
const lineCheckMs = 1000;

function takeUnlessAborted(tenure: Tenure, signal: AbortSignal | undefined): Promise<boolean> {
  if (!signal) return tenure.take();
  return new Promise((resolve, reject) => {
    const giveUp = () => resolve(false);
    signal.addEventListener('abort', giveUp);
    const taking = tenure.take().finally(() => signal.removeEventListener('abort', giveUp));
    taking.then(resolve, reject);
  });
}

function doze(tenure: Tenure, delayMs: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, delayMs).unref();
    function wake(): void {
      clearTimeout(timer);
      tenure.sleepers.delete(wake);
      signal?.removeEventListener('abort', wake);
      resolve();
    }
    tenure.sleepers.add(wake);
    signal?.addEventListener('abort', wake);
  });
}

async function waitFor(tenure: Tenure, { waitMs, signal }: Attempt, keepsLine: boolean): Promise<boolean> {
  const startedAtMs = performance.now();
  while (!signal?.aborted && !tenure.ended) {
    const { wakings } = tenure;
    if (await takeUnlessAborted(tenure, signal)) return true;
    const waitedMs = performance.now() - startedAtMs;
    if (waitedMs >= waitMs || signal?.aborted) break;
    const pauseMs = keepsLine ? lineCheckMs : Math.min(shortestPollMs + waitedMs / 4, longestPollMs);
    if (wakings === tenure.wakings) await doze(tenure, Math.ceil(Math.min(pauseMs, waitMs - waitedMs)), signal);
  }
  return false;
}

class SharedLease implements Lease {
  readonly #tenure: Tenure;
  #releasing: Promise<void> | undefined;

  constructor(tenure: Tenure) {
    this.#tenure = tenure;
    tenure.users++;
  }

  get lost(): AbortSignal {
    this.#tenure.endIfLapsed();
    return this.#tenure.lost;
  }

  release = (): Promise<void> => {
    this.#releasing ??= --this.#tenure.users === 0 ? this.#tenure.end() : Promise.resolve();
    return this.#releasing;
  };
}

/** Owners are told apart here. The server sees only the ids of bids, so two processes are never the same owner. */
export function leasedLocks(driver: LockDriver): Locks {
  const tenures = new Map<string, Tenure>();

  function tenureOf(name: string, owner: string): Tenure {
    const key = JSON.stringify([name, owner]);
    tenures.get(key)?.endIfLapsed();
    const tenure = tenures.get(key) ?? new Tenure(driver, name, () => tenures.delete(key));
    tenures.set(key, tenure);
    return tenure;
  }

  return {
    async acquire(name, attempt) {
      const tenure = tenureOf(name, attempt.owner);
      const lease = new SharedLease(tenure);
      const taken = await waitFor(tenure, attempt, driver.keepsLine).catch((error) => {
        void lease.release();
        throw error;
      });
      if (taken) return lease;
      const leaving = lease.release();
      if (!attempt.signal?.aborted) await leaving;
      return undefined;
    },
  };
}
