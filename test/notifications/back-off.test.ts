import { afterEach, expect, test, vi } from 'vitest';
import { nextAttemptAt } from '../../src/notifications/back-off.js';

const [second, hour, day] = [1000, 3_600_000, 86_400_000];

afterEach(() => vi.restoreAllMocks());

test.each([
  [1, second],
  [2, 2 * second],
  [3, 4 * second],
  [10, 512 * second],
  [15, 16_384 * second],
  [16, 6 * hour],
  [5000, 6 * hour],
])('after %i failures it waits %i ms, give or take a fifth', (failures, waitMs) => {
  const waitAt = (chance) => {
    vi.spyOn(Math, 'random').mockReturnValue(chance);
    return nextAttemptAt(failures, 0, day) - day;
  };
  expect([0, 0.5, 1].map(waitAt)).toEqual([0.8, 1, 1.2].map((share) => Math.round(waitMs * share)));
});

test('the last attempt is made three days after the first', () => {
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
  const attempts = [];
  for (let at = 0; at !== null; at = nextAttemptAt(attempts.length, 0, at)) attempts.push(at);
  expect(attempts).toHaveLength(27);
  expect(attempts.at(-1)).toBe(3 * day);
});
