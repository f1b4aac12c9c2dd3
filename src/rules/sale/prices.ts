import type { Offer } from '../claims/claim.js';
import { isShutOutOf } from '../claims/claim-rules.js';
import { discountedPrice } from './discounts.js';
import type { SaleTerms } from './sale.js';

export function amountOf(offer: Offer<SaleTerms>): number {
  const { discount } = offer.book.campaign.terms;
  const { price } = offer.item;
  return offer.quantity * (discount && !isShutOutOf('discount', offer) ? discountedPrice(price, discount) : price);
}
