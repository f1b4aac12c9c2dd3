import { expect, vi } from 'vitest';

/** Repeats `attempt` until it stops throwing, and gives its result. Safe in tests that run at once. */
export const until = <Result>(attempt: () => Result | Promise<Result>, pauseMs = 50) =>
  vi.waitFor(attempt, { timeout: 40_000, interval: pauseMs });

/** Reads again and again until the result matches, and gives that result. */
export const eventually = (read: () => unknown, expected: object) =>
  until(async () => {
    const result = await read();
    expect(result).toMatchObject(expected);
    return result;
  }, 100);

/** The database runs on this machine, and so has the same clock. */
export const untilPast = (time: string) => eventually(() => ({ past: Date.now() > Date.parse(time) }), { past: true });

export const untilExpired = (shop, order) => eventually(() => shop.order(order), { state: 'expired' });
