import { expect, test } from 'vitest';
import { LiveUpdates } from '../../src/notifications/live/live-updates.js';
import { Viewer } from '../../src/notifications/live/viewer.js';

/** A ledger whose reads end when the test says so, as no real one can be stopped at these moments. */
function startLive() {
  const [followers, reads, sent] = [new Set(), [], []];
  const read = () => new Promise((resolve, reject) => reads.push({ resolve, reject }));
  const feed = {
    end: read,
    onNews(_, listener) {
      followers.add(listener);
      return () => followers.delete(listener);
    },
  };
  const live = new LiveUpdates({ ledger: { feed, findForCrowd: { campaign: read } } }, () => {});
  function join() {
    const viewer = new Viewer(
      undefined,
      (message) => sent.push(message),
      expect.fail,
      async () => {},
    );
    return { joined: live.join('sale', viewer).catch(() => 'failed'), leave: () => live.leave('sale', viewer) };
  }
  return { followers, reads, sent, join };
}

test('a viewer who leaves before the follower has its place leaves no follower', async () => {
  const { followers, reads, join } = startLive();
  const { joined, leave } = join();
  leave();
  reads[0].resolve(0);
  expect(await joined).toBe(false);
  await expect.poll(() => followers.size).toBe(0);
});

test('the feed is followed until the last viewer leaves, snapshot or not', async () => {
  const { followers, reads, sent, join } = startLive();
  const [first, last] = [join(), join()];
  reads[0].resolve(0);
  await expect.poll(() => reads.length).toBeGreaterThan(2);
  first.leave();
  for (const { resolve } of reads) resolve(0);
  expect(await first.joined).toBe(false);
  expect(followers.size).toBe(1);
  last.leave();
  await expect.poll(() => followers.size).toBe(0);
  expect(sent).toEqual([]);
});

test("the late failure of a leaver's start does not orphan the next follower", async () => {
  const { followers, reads, join } = startLive();
  const leaver = join();
  leaver.leave();
  const next = join();
  reads[1].resolve(0);
  reads[0].reject(new Error('The database is away'));
  expect(await leaver.joined).toBe('failed');
  expect(followers.size).toBe(1);
  next.leave();
  await expect.poll(() => followers.size).toBe(0);
});
