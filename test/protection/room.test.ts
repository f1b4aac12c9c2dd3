import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { broughtUpToDate, emptyRoom, isOutdated, standingOf } from '../../src/admission/waiting-room/room.js';
import { shuffled } from '../../src/admission/waiting-room/shuffle.js';
import { sumOf } from '../support/entries.js';

const upTo = (count) => Array.from({ length: count }, (_, number) => number);
const seeds = fc.noBias(fc.integer({ min: 0, max: 2 ** 31 - 1 }));

describe('the shuffle', () => {
  test('gives each place to exactly one', () => {
    const isPermutation = (count, seed) => {
      const places = upTo(count).map((number) => shuffled(number, count, seed));
      expect(places.sort((one, other) => one - other)).toEqual(upTo(count));
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 1000 }), seeds, isPermutation), { seed: 6, numRuns: 50 });
  });

  test.each([2, 3, 10])('makes every place equally likely for each of %i arrivals', (count) => {
    const draws = fc.sample(seeds, { seed: 6, numRuns: 5000 });
    for (const number of upTo(count)) {
      const hits = upTo(count).fill(0);
      for (const seed of draws) hits[shuffled(number, count, seed)]++;
      for (const share of hits.map((hit) => hit / draws.length)) expect(Math.abs(share - 1 / count)).toBeLessThan(0.03);
    }
  });

  test('gives the first of a large crowd to arrive no better places than the last', () => {
    const gainsNothing = (seed) => {
      for (const first of [0, 198_000]) {
        const meanPlace = sumOf(upTo(2000).map((number) => shuffled(first + number, 200_000, seed))) / 2000;
        expect(Math.abs(meanPlace - 100_000)).toBeLessThan(6000);
      }
    };
    fc.assert(fc.property(seeds, gainsNothing), { seed: 6, numRuns: 30 });
  });
});

describe('the front of the line', () => {
  const at = (now, { rate = 10, ...fields } = {}) => ({
    now,
    version: 1,
    startsAt: 1000,
    endsAt: 1e9,
    halted: false,
    stock: 'available',
    protection: { waitingRoom: { admitPerSecond: rate } },
    ...fields,
  });
  const updated = (room, conditions) => broughtUpToDate(room, conditions, conditions.now);
  const started = (size) => updated({ ...emptyRoom('sale', at(0)), size }, at(1000));
  const admittedAt = (room, now) =>
    upTo(room.size).filter((number) => standingOf(room, number, at(now), now) === 'admitted').length;

  test('moves at the rate that is in force, and not during a pause', () => {
    expect(admittedAt(started(1000), 3000)).toBe(21);
    const faster = updated(started(1000), at(3000, { rate: 100 }));
    expect(admittedAt(faster, 4000)).toBe(121);
    const paused = updated(faster, at(4000, { halted: true }));
    expect(admittedAt(paused, 50_000)).toBe(0);
    expect(admittedAt(updated(paused, at(50_000)), 51_000)).toBe(131);
  });

  test('saves up nothing while nobody waits', () => {
    expect(admittedAt({ ...updated(started(0), at(600_000)), size: 1000 }, 600_000)).toBe(2);
  });

  test('is not set back by a request that read the campaign before an edit', () => {
    const room = updated(started(100), at(2000, { version: 2 }));
    const stale = at(2001, { startsAt: 9000 });
    expect(isOutdated(room, stale)).toBe(false);
    expect(updated(room, stale)).toMatchObject({ startsAt: 1000, seed: room.seed, early: 100 });
  });
});
