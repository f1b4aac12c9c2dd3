import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Lets many callers share runs of `work`. Each call is answered by a run that starts after it. Runs never overlap, and
 * their starts are at least `gapMs` apart.
 */
export function coalesced<Result>(work: () => Promise<Result>, gapMs = 0): () => Promise<Result> {
  let free: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;

  function start(): Promise<Result> {
    next = undefined;
    const running = Promise.resolve().then(work);
    free = Promise.allSettled([running, gapMs > 0 && sleep(gapMs)]);
    return running;
  }

  return () => {
    next ??= free.then(start);
    return next;
  };
}
