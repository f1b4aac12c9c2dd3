import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { leasedLocks } from '../../src/toolkit/lock/leased-locks.js';
import { repeatAlone } from '../../src/toolkit/lock/repeat-alone.js';
import { until } from '../support/eventually.js';

/** One lock in memory, with a lease that no stall outlasts. `start` runs the job in one more process. */
function cluster({ onTestFinished }, leaseMs = 600_000) {
  const server = { holder: undefined, away: false, grants: 0, refusals: 0 };
  const call = (work) => async () => (server.away ? Promise.reject(new Error('away')) : work());
  const request = (_name, id) => ({
    take: call(() => {
      server[server.holder ? 'refusals' : 'grants']++;
      server.holder ??= id;
      return server.holder === id;
    }),
    renew: call(() => server.holder === id),
    withdraw: call(() => {
      if (server.holder === id) server.holder = undefined;
    }),
  });
  function start(behaviour = async (_signal) => {}) {
    const [work, onError] = [vi.fn(behaviour), vi.fn()];
    const job = repeatAlone(leasedLocks({ keepsLine: false, leaseMs, request }), 'job', 5, work, onError);
    onTestFinished(job.stop);
    const running = () => work.mock.calls.some(([signal]) => !signal.aborted);
    return { work, onError, running, stop: job.stop };
  }
  return { server, start };
}

const loop = (signal) => sleep(600_000, undefined, { signal });

const untilRuns = ({ work }, count = 1) => until(() => expect(work.mock.calls.length).toBeGreaterThanOrEqual(count));

describe.concurrent('a job that runs alone', () => {
  test('runs in one process, which keeps the lock between runs and hands it on when it stops', async (context) => {
    const { server, start } = cluster(context);
    const [first, second] = [start(), start()];
    await untilRuns(first, 20);
    expect(server.grants).toBe(1);
    expect(second.work).not.toHaveBeenCalled();
    await first.stop();
    await untilRuns(second);
  });

  test('stops a loop and a waiter, and has freed the lock by then', async (context) => {
    const { server, start } = cluster(context);
    const [holder, waiter] = [start(loop), start(loop)];
    await untilRuns(holder);
    await waiter.stop();
    await holder.stop();
    expect(server.holder).toBeUndefined();
    expect(waiter.work).not.toHaveBeenCalled();
    expect(holder.onError).not.toHaveBeenCalled();
  });

  test('passes from a process whose work fails to one whose work does not', async (context) => {
    const { start } = cluster(context);
    const failure = new Error('No database');
    const [broken, sound] = [start(() => Promise.reject(failure)), start()];
    await untilRuns(sound);
    expect(broken.onError).toHaveBeenCalledWith(failure);
  });

  test('is told when the lock is lost, and waits for it again', async (context) => {
    const { server, start } = cluster(context, 4000);
    const job = start(loop);
    await untilRuns(job);
    server.holder = 'another';
    await until(() => expect(server.refusals).toBeGreaterThan(0));
    expect(job.running()).toBe(false);
    server.holder = undefined;
    await until(() => expect(job.running()).toBe(true));
  });

  test('runs everywhere while the server is away, and in one process once it is back', async (context) => {
    const { server, start } = cluster(context);
    server.away = true;
    const jobs = [start(loop), start(loop), start(loop)];
    const untilRunningIn = (count) => until(() => expect(jobs.filter((job) => job.running())).toHaveLength(count));
    await untilRunningIn(3);
    server.away = false;
    await untilRunningIn(1);
    expect(server.holder).toBeDefined();
  });
});
