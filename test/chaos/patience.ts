import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Five times the life of a lost ticket, which is the longest that anything may rightly take. */
export const patienceMs = 300_000;

/** Repeats `attempt` until it stops throwing, and gives its result. */
export async function until<Result>(what: string, attempt: () => Result | Promise<Result>, pauseMs = 200) {
  const giveUpAtMs = performance.now() + patienceMs;
  for (;;) {
    try {
      return await attempt();
    } catch (cause) {
      if (performance.now() > giveUpAtMs) throw new Error(`Waited in vain until ${what}: ${cause.message}`, { cause });
    }
    await sleep(pauseMs);
  }
}

/** Not with a bare `assert`: to word its failure, Node parses the source, which can block the proxies for many seconds. */
export function untilTrue(what: string, holds: () => unknown, pauseMs?: number): Promise<void> {
  return until(what, async () => assert(await holds(), 'It was not so.'), pauseMs);
}

/** Gives nothing if the time runs out first. The work goes on. */
export function within<Result>(timeoutMs: number, work: Promise<Result>): Promise<Result | undefined> {
  return Promise.race([work, sleep(timeoutMs, undefined, { ref: false })]);
}
