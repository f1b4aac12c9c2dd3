import { setTimeout as sleep } from 'node:timers/promises';
import { claimsOf } from '../support/entries.js';
import { useOnrush } from '../support/running-onrush.js';

export const times = <Result>(count: number, act: (place: number) => Result): Promise<Awaited<Result>[]> =>
  Promise.all(Array.from({ length: count }, (_, place) => act(place)));

/** How often each outcome occurs among the answers. */
export function tally(answers: { outcome: string | number }[]): Record<string, number> {
  const counts = {};
  for (const { outcome } of answers) counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

export const holdMany = (shop, campaign, count: number, prefix = 'buyer') =>
  shop.winInBulk(campaign, claimsOf(count, { prefix }));

/** Resolves when the clock, which the database shares, reaches a deadline plus `offsetMs`. */
export async function clockReaches(deadline: string, offsetMs = 0): Promise<void> {
  const leftMs = () => Date.parse(deadline) + offsetMs - Date.now();
  while (leftMs() > 0) await sleep(leftMs());
}

/** Two processes on one database. `atOnce` makes its calls together, on one process and the other by turns. */
export function useTwoProcesses() {
  const onrush = useOnrush({ processes: 2 });
  const processAt = (place: number) => (place % 2 === 0 ? onrush : onrush.second);
  const atOnce = (count: number, act) => times(count, (place) => act(processAt(place), place));
  return { ...onrush, processAt, atOnce };
}
