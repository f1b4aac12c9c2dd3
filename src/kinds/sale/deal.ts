import type { Discount } from '../../protocol/discounts.js';
import type { Offer, Trial } from '../../rules/claims/claim.js';
import { isShutOutOf } from '../../rules/claims/claim-rules.js';
import { type Kind, kindOf } from '../../rules/kind.js';
import { discountedPrice } from './discounts.js';
import type { SaleName, SaleTerms } from './terms.js';
import { itemsBySku, sells, timelineOf, type Wave } from './waves/wave.js';

/** What a claim is judged and priced under. */
export interface Deal {
  wave: Wave | undefined;
  /** False if the campaign has waves, and none of them has the item for this claim. */
  isOnSale: boolean;
  discount: Discount | null;
}

export interface SaleKind<KindTerms extends SaleTerms, Name extends SaleName> extends Kind<KindTerms, Name> {
  dealOf(trial: Trial<KindTerms>): Deal;
}

export const dealOf = (trial: Trial<SaleTerms>): Deal =>
  (kindOf(trial.book) as unknown as SaleKind<SaleTerms, SaleName>).dealOf(trial);

export function presentDeal({ book, item }: Trial<SaleTerms>): Deal {
  const { all, present } = timelineOf(book);
  const wave = present && sells(present, item) ? present : undefined;
  return { wave, isOnSale: wave !== undefined || all.length === 0, discount: book.campaign.terms.discount };
}

/** Before any discount. An item that is not on sale now is quoted for the next wave that has it. */
export function priceOf({ book, item }: Offer<SaleTerms>, { wave, isOnSale }: Deal): number {
  const pricing = isOnSale ? wave : timelineOf(book).later.find((next) => sells(next, item));
  return (pricing && itemsBySku(pricing)?.get(item.sku)?.price) ?? item.price;
}

export function amountOf(offer: Offer<SaleTerms>, deal = dealOf(offer)): number {
  const price = priceOf(offer, deal);
  return (
    offer.quantity * (deal.discount && !isShutOutOf('discount', offer) ? discountedPrice(price, deal.discount) : price)
  );
}
