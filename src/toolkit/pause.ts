import { setTimeout as sleep } from 'node:timers/promises';

/** Ends early if the signal aborts, and never fails. */
export const pause = (delayMs: number, signal: AbortSignal): Promise<void> =>
  sleep(delayMs, undefined, { signal }).catch(() => {});
