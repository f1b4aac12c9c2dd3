import fc from 'fast-check';
import { expect, test } from 'vitest';
import { discountedPrice } from '../../src/kinds/sale/discounts.js';
import { limits } from '../../src/protocol/limits.js';

// The small range makes thresholds and amounts meet the price exactly.
const money = fc.oneof(fc.integer({ min: 0, max: 10 }), fc.integer({ min: 0, max: limits.price }));

test.for([
  ['amount_off', { amount: money }, (price, { amount }) => price - BigInt(amount)],
  [
    'threshold_off',
    { threshold: money, amount: money },
    (price, { threshold, amount }) => (price < BigInt(threshold) ? price : price - BigInt(amount)),
  ],
  [
    'percent_off',
    { percent: fc.integer({ min: 0, max: 100 }) },
    (price, { percent }) => (price * BigInt(100 - percent)) / 100n,
  ],
  ['fixed_price', { price: money }, (_, { price }) => BigInt(price)],
])('%s is exact, rounded down, and kept within 1 and the price', ([type, fields, exactly]) => {
  const agrees = (price, discount) => {
    const exact = exactly(BigInt(price), discount);
    const atLeastOne = exact < 1n ? 1n : exact;
    expect(discountedPrice(price, { type, ...discount })).toBe(atLeastOne > price ? price : Number(atLeastOne));
  };
  fc.assert(fc.property(money, fc.record(fields), agrees), { seed: 618, numRuns: 2000 });
});
