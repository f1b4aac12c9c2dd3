import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawShare } from '../../src/kinds/red-packet/draw-share.js';
import { limits } from '../../src/protocol/limits.js';
import { sumOf } from '../support/entries.js';

const seeded = { seed: 618, numRuns: 500 };

/** Repeatable chance, which takes only the bounds that `crypto.randomInt` takes. */
function chanceFrom(seed) {
  let count = 0;
  return (bound) => {
    if (!Number.isInteger(bound) || bound < 1 || bound >= 2 ** 48) throw new RangeError(`Cannot draw below ${bound}`);
    return Number(createHash('md5').update(`${seed} ${count++}`).digest().readBigUInt64BE() % BigInt(bound));
  };
}

const anyChance = fc.oneof(
  fc.nat().map(chanceFrom),
  fc.constantFrom(
    () => 0,
    (bound) => bound - 1,
  ),
);

/** Often at or next to an end of the range. */
const between = (min, max) =>
  fc.oneof(fc.integer({ min, max }), fc.constantFrom(min, max, Math.min(min + 1, max), Math.max(max - 1, min)));

const feasiblePacket = (mostShares, split = fc.constantFrom('random', 'equal')) =>
  between(1, mostShares)
    .chain((shares) =>
      fc.tuple(fc.constant(shares), fc.oneof(between(shares, 5 * shares), between(shares, limits.price))),
    )
    .chain(([shares, amount]) =>
      fc.record({
        amount: fc.constant(amount),
        shares: fc.constant(shares),
        minShare: between(1, Math.floor(amount / shares)),
        maxShare: between(Math.ceil(amount / shares), limits.price),
        split,
      }),
    );

function drawAll(packet, below) {
  const drawn = [];
  for (let { amount, shares } = packet; shares > 0; shares--) {
    drawn.push(drawShare({ ...packet, amount, shares }, below));
    amount -= drawn.at(-1);
  }
  return drawn;
}

const holdsFor = (packets, check) => fc.assert(fc.property(packets, anyChance, check), seeded);

describe('for any feasible packet', () => {
  test('the shares are whole, within the bounds, and sum to the total', () => {
    holdsFor(feasiblePacket(100), (packet, below) => {
      const drawn = drawAll(packet, below);
      const isAllowed = (share) => Number.isInteger(share) && share >= packet.minShare && share <= packet.maxShare;
      expect(drawn.filter((share) => !isAllowed(share))).toEqual([]);
      expect(sumOf(drawn)).toBe(packet.amount);
    });
  });

  test('equal shares differ by one at most', () => {
    holdsFor(feasiblePacket(100, fc.constant('equal')), (packet, below) => {
      const drawn = drawAll(packet, below);
      expect(Math.max(...drawn) - Math.min(...drawn)).toBeLessThanOrEqual(1);
    });
  });

  test('a share is at most twice the mean and leaves the rest feasible, up to the most shares', () => {
    holdsFor(feasiblePacket(limits.stock), (packet, below) => {
      const [amount, shares, least, most] = [packet.amount, packet.shares, packet.minShare, packet.maxShare].map(
        BigInt,
      );
      const share = BigInt(drawShare(packet, below));
      expect(share).toBeGreaterThanOrEqual(least);
      expect(share).toBeLessThanOrEqual(most);
      expect(share * shares).toBeLessThanOrEqual(2n * amount);
      expect(amount - share).toBeGreaterThanOrEqual((shares - 1n) * least);
      expect(amount - share).toBeLessThanOrEqual((shares - 1n) * most);
    });
  });
});

describe('over many packets', () => {
  const packets = 4000;

  test.for([
    { amount: 10_000, shares: 10, minShare: 1, maxShare: 10_000, split: 'random' },
    { amount: 13, shares: 10, minShare: 1, maxShare: 13, split: 'random' },
    { amount: 1000, shares: 6, minShare: 20, maxShare: 180, split: 'random' },
    { amount: 1003, shares: 10, minShare: 1, maxShare: 1003, split: 'equal' },
  ])('of %j no place in the order of claiming has a better mean', (packet) => {
    const below = chanceFrom(seeded.seed);
    const draws = Array.from({ length: packets }, () => drawAll(packet, below));
    for (let place = 0; place < packet.shares; place++) {
      const luck = draws.map((drawn) => drawn[place] - packet.amount / packet.shares);
      const standardErrors = Math.abs(sumOf(luck)) / Math.sqrt(sumOf(luck.map((gain) => gain ** 2)));
      expect(standardErrors, `place ${place}`).toBeLessThan(4);
    }
  });

  test('a random share is spread evenly from nothing to twice the mean', () => {
    const packet = { amount: 100_000, shares: 10, minShare: 1, maxShare: 100_000, split: 'random' };
    const below = chanceFrom(seeded.seed);
    const counts = Array(10).fill(0);
    for (let count = 0; count < packets; count++) counts[Math.floor(drawShare(packet, below) / 2000)]++;
    expect(counts.filter((count) => !(Math.abs(count - packets / 10) < 80))).toEqual([]);
  });
});
