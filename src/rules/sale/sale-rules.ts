import { Refusal } from '../../protocol/problems.js';
import type { ClaimRule, Offer } from '../claims/claim.js';
import { isHiddenFrom } from '../claims/claim-rules.js';
import { isActive, lapse, type Order } from '../orders/order.js';
import { amountOf } from './prices.js';
import type { SaleTerms } from './sale.js';

const tooManyHolds = new Refusal('too_many_holds', 'This buyer has left too many orders unpaid in this campaign.');
const otherAmount = new Refusal('price_changed', 'The amount is not the one expected.');

export function passesLimit(limit: number | null, earlier: readonly Order[], quantity: number): boolean {
  return (
    limit !== null && earlier.reduce((units, order) => units + (isActive(order) ? order.quantity : 0), quantity) > limit
  );
}

export const limitReached = (detail: string, earlier: readonly Order[]): Refusal =>
  new Refusal('limit_reached', detail, {
    orderIds: earlier
      .filter(isActive)
      .map(({ id }) => id)
      .sort(),
  });

export const buyerLimit: ClaimRule<SaleTerms> = ({ book, earlier, quantity }) => {
  const limit = book.campaign.terms.perBuyerLimit;
  return passesLimit(limit, earlier, quantity)
    ? limitReached(`The limit is ${limit} for each buyer.`, earlier)
    : undefined;
};

export const unpaidHolds: ClaimRule<SaleTerms> = ({ book, earlier }) => {
  const most = book.campaign.terms.maxUnpaidHolds;
  if (most === null || earlier.length < most) return undefined;
  return earlier.filter(({ lapsed }) => lapsed === lapse.yes).length >= most ? tooManyHolds : undefined;
};

/** Comes after `stock`, which makes sure of the item. */
export const expectedPrice: ClaimRule<SaleTerms> = (trial) => {
  const { expectedAmount } = trial.claim.request;
  if (expectedAmount == null) return undefined;
  const amount = amountOf(trial as Offer<SaleTerms>);
  if (amount === expectedAmount) return undefined;
  return isHiddenFrom(trial) ? otherAmount : new Refusal('price_changed', `The amount is now ${amount}.`, { amount });
};
