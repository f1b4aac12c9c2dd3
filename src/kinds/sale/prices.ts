import type { Offer } from '../../rules/claims/claim.js';
import { isShutOutOf } from '../../rules/claims/claim-rules.js';
import { discountedPrice } from './discounts.js';
import type { SaleTerms } from './terms.js';

export function amountOf(offer: Offer<SaleTerms>): number {
  const { discount } = offer.book.campaign.terms;
  const { price } = offer.item;
  return offer.quantity * (discount && !isShutOutOf('discount', offer) ? discountedPrice(price, discount) : price);
}
