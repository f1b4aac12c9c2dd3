import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { leaseMs } from '../../src/toolkit/lock/lock-driver.js';
import { until } from '../support/eventually.js';
import { withUsualTimeouts } from '../support/timeouts.js';

export const patiently = (owner, signal?) => ({ owner, waitMs: 40_000, signal });

export const atOnce = (owner) => ({ owner, waitMs: 0 });

export const untilAborted = (signal) => until(() => expect(signal.aborted).toBe(true));

/**
 * `open(context)` gives the locks of one more process, and `cutOff`, after which its server cannot be reached.
 * `remove(name)` deletes a lock behind its holder's back.
 */
export function describeLockContract({ open, remove }) {
  const contract = (title, body) =>
    test(title, async (context) => {
      const [here, there] = await Promise.all([open(context), open(context)]);
      await body({ name: `jobs/${randomUUID()}`, here: here.locks, there: there.locks, cutOff: here.cutOff });
    });

  describe.concurrent('the lock contract', () => {
    contract('keeps others out until it is released', async ({ name, here, there }) => {
      const lease = await here.acquire(name, patiently('ann'));
      expect(await here.acquire(name, atOnce('bob'))).toBeUndefined();
      expect(await there.acquire(name, atOnce('ann'))).toBeUndefined();
      const waiting = there.acquire(name, patiently('bob'));
      await lease.release();
      expect(lease.lost.aborted).toBe(true);
      expect(await waiting).toBeDefined();
    });

    contract('tells names apart, however alike', async ({ name, here, there }) => {
      await here.acquire(name, patiently('ann'));
      for (const other of [`${name} `, `${name}@1`, name.toUpperCase(), `${name}/{秒杀}'`])
        expect(await there.acquire(other, patiently('bob'))).toBeDefined();
    });

    contract('gives up when the wait is over, and not before', async ({ name, here, there }) => {
      await here.acquire(name, patiently('ann'));
      const startedAtMs = performance.now();
      expect(await there.acquire(name, { owner: 'bob', waitMs: 300 })).toBeUndefined();
      expect(performance.now() - startedAtMs).toBeGreaterThanOrEqual(300);
    });

    contract('gives up on an abort, and is then in nobody’s way', async ({ name, here, there }) => {
      const lease = await here.acquire(name, patiently('ann'));
      const forever = { owner: 'bob', waitMs: Number.POSITIVE_INFINITY, signal: AbortSignal.timeout(200) };
      expect(await there.acquire(name, forever)).toBeUndefined();
      await lease.release();
      expect(await here.acquire(name, patiently('cat'))).toBeDefined();
    });

    contract('lets its owner in again, and counts each lease once', async ({ name, here, there }) => {
      const [first, second] = await Promise.all([1, 2].map(() => here.acquire(name, patiently('ann'))));
      const third = await here.acquire(name, atOnce('ann'));
      await Promise.all([first.release(), first.release(), second.release()]);
      expect(third.lost.aborted).toBe(false);
      expect(await there.acquire(name, atOnce('bob'))).toBeUndefined();
      await third.release();
      expect(await there.acquire(name, patiently('bob'))).toBeDefined();
    });

    contract('is renewed for as long as it is held', async ({ name, here, there }) => {
      const lease = await here.acquire(name, patiently('ann'));
      expect(await there.acquire(name, { owner: 'bob', waitMs: leaseMs * 1.5 })).toBeUndefined();
      expect(lease.lost.aborted).toBe(false);
    });

    contract('has one holder at a time', async ({ name, here, there }) => {
      const inside = new Set();
      const company = [];
      const visit = async (locks, owner) => {
        const lease = await locks.acquire(name, patiently(owner));
        company.push([...inside].filter((other) => !other.lost.aborted).length);
        inside.add(lease);
        await sleep(5);
        inside.delete(lease);
        await lease.release();
      };
      await Promise.all(Array.from({ length: 12 }, (_, owner) => visit(owner % 2 ? here : there, String(owner))));
      expect(company).toEqual(Array(12).fill(0));
    });

    contract('tells a holder that it has been replaced, who cannot free the new one’s lock', async (given) => {
      const { name, here, there } = given;
      const old = await here.acquire(name, patiently('ann'));
      await remove(name);
      await there.acquire(name, patiently('bob'));
      await untilAborted(old.lost);
      await old.release();
      expect(await here.acquire(name, atOnce('ann'))).toBeUndefined();
    });

    contract('passes on from a holder that is cut off, which knows first', async ({ name, here, there, cutOff }) => {
      const lease = await here.acquire(name, patiently('ann'));
      const { lost } = lease;
      await cutOff();
      expect(await there.acquire(name, patiently('bob'))).toBeDefined();
      await untilAborted(lost);
      await withUsualTimeouts(lease.release);
      await expect(withUsualTimeouts(() => here.acquire(name, atOnce('ann')))).rejects.toThrow();
    });

    contract('does not outlive an attempt that is aborted while it is being granted', async ({ name, here, there }) => {
      const abort = new AbortController();
      const attempt = here.acquire(name, patiently('ann', abort.signal));
      abort.abort();
      expect(await attempt).toBeUndefined();
      // By the time that a later request of the same process is answered, the aborted one has been sent.
      await here.acquire(`${name}-later`, patiently('ann'));
      expect(await there.acquire(name, patiently('bob'))).toBeDefined();
    });
  });
}
