import { type NewCampaign, saleSettings } from '../../protocol/campaign-requests.js';
import type { Discount } from '../../protocol/discounts.js';
import type { Terms } from '../campaigns/campaign.js';
import { type Item, itemView, makeItem } from '../campaigns/item.js';
import { draftOrder, type Offer } from '../claims/claim.js';
import type { Plan } from '../kind.js';
import type { Order } from '../orders/order.js';
import { amountOf } from './prices.js';

// What flash sales and group buys share: priced items, held for a buyer until they are paid for.

export interface SaleTerms extends Terms {
  perBuyerLimit: number | null;
  maxUnpaidHolds: number | null;
  payWithinSeconds: number;
  paymentGraceSeconds: number;
  discount: Discount | null;
}

export const sale = {
  sellsItems: true,
  editable: Object.keys(saleSettings),
  limits: (terms: SaleTerms) => ({ units: terms.perBuyerLimit, unpaidHolds: terms.maxUnpaidHolds }),
  view: (_: unknown, items: Item[]) => ({ items: items.map(itemView) }),
};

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
