import { expect, vi } from 'vitest';

/** Reads again and again until the result matches, and gives that result. Safe in tests that run at once. */
export const eventually = (read: () => unknown, expected: object) =>
  vi.waitFor(
    async () => {
      const result = await read();
      expect(result).toMatchObject(expected);
      return result;
    },
    { timeout: 30_000, interval: 100 },
  );

/** The database runs on this machine, and so has the same clock. */
export const untilPast = (time: string) => eventually(() => ({ past: Date.now() > Date.parse(time) }), { past: true });

export const untilExpired = (shop, order) => eventually(() => shop.order(order), { state: 'expired' });
