import type { LockDriver } from './lock-driver.js';
import { LockState } from './lock-state.js';
import type { Attempt, Lease, Locks } from './locks.js';

/** A waiter asks often at first, as most locks are held briefly, and then at this pace. */
export const longestPollMs = 250;
const shortestPollMs = 10;
/** One with a place in line is woken, and asks only to find out whether the server is still there. */
const lineCheckMs = 1000;

function takeUnlessAborted(state: LockState, signal: AbortSignal | undefined): Promise<boolean> {
  if (!signal) return state.take();
  return new Promise((resolve, reject) => {
    const giveUp = () => resolve(false);
    signal.addEventListener('abort', giveUp);
    const taking = state.take().finally(() => signal.removeEventListener('abort', giveUp));
    taking.then(resolve, reject);
  });
}

function doze(state: LockState, delayMs: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, delayMs).unref();
    function wake(): void {
      clearTimeout(timer);
      state.sleepers.delete(wake);
      signal?.removeEventListener('abort', wake);
      resolve();
    }
    state.sleepers.add(wake);
    signal?.addEventListener('abort', wake);
  });
}

async function waitFor(state: LockState, { waitMs, signal }: Attempt, keepsLine: boolean): Promise<boolean> {
  const startedAtMs = performance.now();
  while (!signal?.aborted && !state.ended) {
    const { wakings } = state;
    if (await takeUnlessAborted(state, signal)) return true;
    const waitedMs = performance.now() - startedAtMs;
    if (waitedMs >= waitMs || signal?.aborted) break;
    const pauseMs = keepsLine ? lineCheckMs : Math.min(shortestPollMs + waitedMs / 4, longestPollMs);
    if (wakings === state.wakings) await doze(state, Math.ceil(Math.min(pauseMs, waitMs - waitedMs)), signal);
  }
  return false;
}

function leaseOn(state: LockState): Lease {
  let releasing: Promise<void> | undefined;
  state.users++;
  return {
    get lost() {
      return state.lost;
    },
    release() {
      releasing ??= --state.users === 0 ? state.end() : Promise.resolve();
      return releasing;
    },
  };
}

/** Owners are told apart here. The server sees only the ids of requests, so two processes are never the same owner. */
export function leasedLocks(driver: LockDriver): Locks {
  const states = new Map<string, LockState>();

  function stateOf(name: string, owner: string): LockState {
    const key = JSON.stringify([name, owner]);
    states.get(key)?.endIfLapsed();
    const state = states.get(key) ?? new LockState(driver, name, () => states.delete(key));
    states.set(key, state);
    return state;
  }

  return {
    async acquire(name, attempt) {
      const state = stateOf(name, attempt.owner);
      const lease = leaseOn(state);
      const taken = await waitFor(state, attempt, driver.keepsLine).catch((error) => {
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
