import { afterEach, expect, test, vi } from 'vitest';
import { nextAttemptAt } from '../../src/notifications/back-off.js';

const [second, hour, day] = [1000, 3_600_000, 86_400_000];

afterEach(() => vi.restoreAllMocks());

/** The times of all attempts at a delivery that always fails. */
function attemptsWith(chance: number): number[] {
  vi.spyOn(Math, 'random').mockReturnValue(chance);
  const attempts = [];
  for (let at = 0; at !== null; at = nextAttemptAt(attempts.length, 0, at)) attempts.push(at);
  return attempts;
}

/** But for the last, which is cut short. */
const waitsWith = (chance: number) =>
  attemptsWith(chance)
    .map((at, place, all) => at - all[place - 1])
    .slice(1, -1);

test('each wait is twice the one before, from a second up to six hours', () => {
  const waits = waitsWith(0.5);
  expect([waits[0], waits.at(-1)]).toEqual([second, 6 * hour]);
  expect(waits.slice(1)).toEqual(waits.slice(0, -1).map((before) => Math.min(2 * before, 6 * hour)));
});

test('chance moves a wait by a fifth at most, even the longest', () => {
  const [least, usual, most] = [0, 0.5, 1].map(waitsWith);
  for (const [place, waitMs] of most.entries()) {
    expect([least[place], waitMs]).toEqual([0.8, 1.2].map((share) => Math.round(usual[place] * share)));
  }
});

test.each([0, 0.5, 1])('the last attempt is made three days after the first, with a chance of %d', (chance) => {
  expect(attemptsWith(chance).at(-1)).toBe(3 * day);
});

test('a count of failures too large to raise two to still gives a time', () => {
  expect(nextAttemptAt(5000, 0, day)).toBeLessThan(day + 8 * hour);
});
