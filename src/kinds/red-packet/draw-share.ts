export interface Remainder {
  amount: number;
  shares: number;
  minShare: number;
  maxShare: number;
  split: 'random' | 'equal';
}

/**
 * Draws the next share. Its expected value is exactly the remaining mean, so no place in the order of claiming is
 * better than another: the draw is even over a range that is centred on the mean and leaves the rest feasible, and
 * a fraction is rounded up with a chance of that fraction. An equal split is the same with a range of nothing.
 */
export function drawShare(
  { amount, shares, minShare, maxShare, split }: Remainder,
  below: (bound: number) => number,
): number {
  const least = Math.max(minShare, amount - (shares - 1) * maxShare);
  const most = Math.min(maxShare, amount - (shares - 1) * minShare);
  // From here on the unit is 1 / shares, in which the mean is `amount` and everything is whole.
  const reach = split === 'equal' ? 0 : Math.min(amount - least * shares, most * shares - amount);
  const drawn = amount - reach + below(2 * reach + 1) + below(shares);
  return (drawn - (drawn % shares)) / shares;
}
