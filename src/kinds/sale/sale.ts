import { type NewCampaign, saleSettings } from '../../protocol/campaign-requests.js';
import { limits } from '../../protocol/limits.js';
import type { Book } from '../../rules/book.js';
import type { Terms } from '../../rules/campaigns/campaign.js';
import { itemView, makeItem } from '../../rules/campaigns/item.js';
import { draftOrder, type Offer } from '../../rules/claims/claim.js';
import type { Limits, Module, Plan } from '../../rules/kind.js';
import { kindOf } from '../../rules/kind.js';
import type { Order } from '../../rules/orders/order.js';
import { amountOf } from './prices.js';
import type { SaleTerms } from './terms.js';
import { refuseDiscount } from './whole-price.js';

/** What flash sales and group buys share: priced items, held for a buyer until they are paid for. */
export const pricedItems: Module<SaleTerms, 'flash_sale' | 'group_buy'> = {
  editable: Object.keys(saleSettings),
  view: ({ items }) => ({ items: [...items.values()].sort((one, other) => one.place - other.place).map(itemView) }),
  refuseTerms: refuseDiscount,
  copy: ({ items, perBuyerLimit, maxUnpaidHolds, discount }) => ({
    items: items.map(({ sku, price, stock }) => ({ sku, price, stock })),
    perBuyerLimit,
    maxUnpaidHolds,
    discount,
    // A hold that lapsed would be sold a second time.
    payWithinSeconds: limits.durationSeconds,
  }),
};

export const isSale = (book: Book): boolean => kindOf(book).modules.includes(pricedItems);

export const limitsOfSale = (terms: SaleTerms): Limits => ({
  units: terms.perBuyerLimit,
  unpaidHolds: terms.maxUnpaidHolds,
});

export function planSale<Own extends Terms>(
  id: string,
  request: Extract<NewCampaign, { items: unknown }>,
  terms: Own,
): Plan<Own & SaleTerms> {
  const {
    perBuyerLimit = 1,
    maxUnpaidHolds = 3,
    payWithinSeconds = 900,
    paymentGraceSeconds = 30,
    discount = null,
  } = request;
  return {
    startsAt: request.startsAt,
    endsAt: request.endsAt,
    listed: request.listed ?? true,
    terms: { ...terms, perBuyerLimit, maxUnpaidHolds, payWithinSeconds, paymentGraceSeconds, discount },
    items: request.items.map((item, place) => makeItem(id, place, item)),
  };
}

export function draftHold(offer: Offer<SaleTerms>, latestExpiry = Number.POSITIVE_INFINITY): Order {
  const { now, campaign } = offer.book;
  const order = draftOrder(offer, 'held', amountOf(offer));
  order.expiresAt = Math.min(latestExpiry, now + campaign.terms.payWithinSeconds * 1000);
  order.dueAt = order.expiresAt + campaign.terms.paymentGraceSeconds * 1000;
  return order;
}
