import assert from 'node:assert/strict';
import type { Book } from './book.js';
import { announceCampaign } from './campaigns/campaign-view.js';
import { availableOf, type Counter, type Item, items } from './campaigns/item.js';

/** The only way to change what is available of an item. */
export function countUnits(book: Book, item: Item, counter: Counter, units: number): void {
  if (!book.availableBefore.has(item)) book.availableBefore.set(item, availableOf(item));
  (item as Record<Counter, number>)[counter] += units;
  assert(item[counter] >= 0 && availableOf(item) >= 0, 'An item has been taken or returned too often');
}

export function stockItem(book: Book, item: Item): void {
  book.add(items, item);
  book.items.set(item.sku, item);
  book.availableBefore.set(item, 0);
}

/** Runs after each command, and after catching up. It alone tells that units came free or ran out, whatever the cause. */
export function tellOfStock(book: Book): void {
  if (book.availableBefore.size === 0) return;
  let ranOut = false;
  for (const [item, before] of book.availableBefore) {
    const available = availableOf(item);
    if (available > before) book.batch.restocked.add(book.campaign.id);
    ranOut ||= available === 0 && before > 0;
  }
  book.availableBefore.clear();
  if (ranOut && book.available === 0) announceCampaign(book, 'campaign.sold_out');
}
