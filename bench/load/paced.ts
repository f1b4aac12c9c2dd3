import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Starts `act` at a steady rate, whether or not earlier calls have ended, as a crowd does. Resolves once all have, and
 * stops at the first that fails.
 */
export async function atRate(
  perSecond: number,
  seconds: number,
  act: (turn: number) => Promise<unknown>,
): Promise<void> {
  const startMs = performance.now();
  const running = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  for (let turn = 0; turn < perSecond * seconds && failures.length === 0; turn++) {
    const earlyMs = startMs + (turn * 1000) / perSecond - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    const call: Promise<unknown> = act(turn)
      .catch((error) => failures.push(error))
      .finally(() => running.delete(call));
    running.add(call);
  }
  await Promise.all(running);
  if (failures.length > 0) throw failures[0];
}
