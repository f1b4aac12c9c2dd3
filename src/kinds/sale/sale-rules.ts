import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../../rules/book.js';
import type { ClaimRule, Offer } from '../../rules/claims/claim.js';
import { isHiddenFrom } from '../../rules/claims/claim-rules.js';
import { lapse, type Order } from '../../rules/orders/order.js';
import { activeOrdersOf, winsByLapse } from '../../rules/orders/orders-of-buyer.js';
import { amountOf } from './prices.js';
import type { SaleTerms } from './terms.js';

const tooManyHolds = new Refusal('too_many_holds', 'This buyer has left too many orders unpaid in this campaign.');
const otherAmount = new Refusal('price_changed', 'The amount is not the one expected.');

export function passesLimit(book: Book, limit: number | null, buyerId: string, quantity: number): boolean {
  return (
    limit !== null && activeOrdersOf(book, buyerId).reduce((units, order) => units + order.quantity, quantity) > limit
  );
}

export const limitReached = (detail: string, orders: Order[]): Refusal =>
  new Refusal('limit_reached', detail, { orderIds: orders.map(({ id }) => id).sort() });

export const buyerLimit: ClaimRule<SaleTerms> = ({ book, claim: { buyerId }, quantity }) => {
  const limit = book.campaign.terms.perBuyerLimit;
  if (!passesLimit(book, limit, buyerId, quantity)) return undefined;
  return limitReached(`The limit is ${limit} for each buyer.`, activeOrdersOf(book, buyerId));
};

export const unpaidHolds: ClaimRule<SaleTerms> = ({ book, claim: { buyerId } }) => {
  const most = book.campaign.terms.maxUnpaidHolds;
  if (most === null) return undefined;
  const lapsed = book.find(winsByLapse, { buyerId, campaignId: book.campaign.id, lapsed: lapse.yes }, most);
  return lapsed.length >= most ? tooManyHolds : undefined;
};

/** Comes after `stock`, which makes sure of the item. */
export const expectedPrice: ClaimRule<SaleTerms> = (trial) => {
  const { expectedAmount } = trial.claim.request;
  if (expectedAmount == null) return undefined;
  const amount = amountOf(trial as Offer<SaleTerms>);
  if (amount === expectedAmount) return undefined;
  return isHiddenFrom(trial) ? otherAmount : new Refusal('price_changed', `The amount is now ${amount}.`, { amount });
};
