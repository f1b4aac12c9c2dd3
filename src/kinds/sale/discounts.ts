import type { Discount } from '../../protocol/discounts.js';

type Strategies = { [Type in Discount['type']]: (price: number, discount: Discount & { type: Type }) => number };

const strategies: Strategies = {
  amount_off: (price, { amount }) => price - amount,
  threshold_off: (price, { threshold, amount }) => (price >= threshold ? price - amount : price),
  percent_off(price, { percent }) {
    const hundredths = price * (100 - percent);
    return (hundredths - (hundredths % 100)) / 100;
  },
  fixed_price: (_, { price }) => price,
};

function reduce(price: number, discount: Discount): number {
  const strategy = strategies[discount.type] as (price: number, discount: Discount) => number;
  return strategy(price, discount);
}

export const takesWholePrice = (price: number, discount: Discount): boolean => price > 0 && reduce(price, discount) < 1;

/** A stored campaign may have a discount that takes a whole price. Its item then costs 1. */
export const discountedPrice = (price: number, discount: Discount): number =>
  Math.min(price, Math.max(1, reduce(price, discount)));
