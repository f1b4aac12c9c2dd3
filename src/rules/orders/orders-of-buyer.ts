import type { Book } from '../book.js';
import { defineLookup } from '../records/record-type.js';
import { isActive, lapse, type Order, orders } from './order.js';

const index = 'by_buyer';

/** All but refused tickets. */
export const winsOfBuyer = defineLookup(orders, {
  index,
  by: ['buyerId', 'campaignId'],
  rest: ['lapsed', 'idempotencyKey'],
  also: `t.lapsed < ${lapse.neverWon}`,
});

export const winsByLapse = defineLookup(orders, {
  index,
  by: ['buyerId', 'campaignId', 'lapsed'],
  rest: ['idempotencyKey'],
  within: winsOfBuyer,
});

export const winsByKey = defineLookup(orders, {
  index,
  by: ['buyerId', 'campaignId', 'lapsed', 'idempotencyKey'],
  within: winsOfBuyer,
});

export const unlapsedOrdersOf = (book: Book, buyerId: string): Order[] =>
  book.find(winsByLapse, { buyerId, campaignId: book.campaign.id, lapsed: lapse.no });

export const activeOrdersOf = (book: Book, buyerId: string): Order[] =>
  unlapsedOrdersOf(book, buyerId).filter(isActive);

/** The keys of `winsByKey` under which a buyer's order may have one of these idempotency keys. */
export const placesOfKeys = (campaignId: string, buyerId: string, keys: string[]) =>
  keys.flatMap((idempotencyKey) =>
    [lapse.no, lapse.yes].map((lapsed) => ({ buyerId, campaignId, lapsed, idempotencyKey })),
  );
