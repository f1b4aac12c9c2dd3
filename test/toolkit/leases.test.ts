import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { leasedLocks } from '../../src/toolkit/lock/leased-locks.js';
import { leaseMs } from '../../src/toolkit/lock/lock-driver.js';
import { atOnce, patiently } from './lock-contract.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const yesAfter = (delayMs) => () => new Promise((resolve) => setTimeout(resolve, delayMs, true));

function locksWith(overrides = {}) {
  const request = { take: vi.fn(async () => true), renew: vi.fn(async () => true), withdraw: vi.fn(async () => {}) };
  for (const [name, behaviour] of Object.entries(overrides)) request[name].mockImplementation(behaviour);
  return { ...request, locks: leasedLocks({ keepsLine: false, leaseMs, request: () => request }) };
}

test('a lock that is granted after an abort is given back, and never renewed', async () => {
  const { locks, renew, withdraw } = locksWith({ take: yesAfter(500) });
  const abort = new AbortController();
  const attempt = locks.acquire('job', patiently('ann', abort.signal));
  abort.abort();
  expect(await attempt).toBeUndefined();
  expect(withdraw).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(2 * leaseMs);
  expect(withdraw).toHaveBeenCalledOnce();
  expect(renew).not.toHaveBeenCalled();
});

test('a renewal that is answered after the release starts no other', async () => {
  const { locks, renew } = locksWith({ renew: yesAfter(500) });
  const lease = await locks.acquire('job', atOnce('ann'));
  await vi.advanceTimersToNextTimerAsync();
  await lease.release();
  await vi.advanceTimersByTimeAsync(500);
  expect(renew).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test('a lease rides out renewals that fail', async () => {
  const { locks, renew } = locksWith();
  renew.mockRejectedValueOnce(new Error('away')).mockRejectedValueOnce(new Error('away'));
  const { lost } = await locks.acquire('job', atOnce('ann'));
  await vi.advanceTimersByTimeAsync(3 * leaseMs);
  expect(lost.aborted).toBe(false);
});

test('a lease counts from when it was asked for, and is lost before the server would end it', async () => {
  const { locks } = locksWith({ take: yesAfter(1500), renew: () => new Promise(() => {}) });
  const attempt = locks.acquire('job', atOnce('ann'));
  await vi.advanceTimersByTimeAsync(1500);
  const { lost } = await attempt;
  expect(lost.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(leaseMs - 1501);
  expect(lost.aborted).toBe(true);
  expect(vi.getTimerCount()).toBe(0);
});

test('an owner that stood still for a lease is not let in again unasked', async () => {
  const { locks, take } = locksWith();
  const { lost } = await locks.acquire('job', atOnce('ann'));
  take.mockResolvedValue(false);
  const now = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + leaseMs);
  expect(await locks.acquire('job', atOnce('ann'))).toBeUndefined();
  now.mockRestore();
  expect(lost.aborted).toBe(true);
});
