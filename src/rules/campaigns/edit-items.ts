import { isDeepStrictEqual } from 'node:util';
import type { ItemEdit, NewItem, StockChange } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import type { Operation } from '../command.js';
import { kindOf } from '../kinds.js';
import { refusePrice } from '../sale/whole-price.js';
import { announceIfSoldOut, viewOfBook } from './campaign-view.js';
import { availableOf, type Item, makeItem, noItem } from './item.js';
import { type GivenKey, needsOfKey, recallKey, rememberKey } from './request-key.js';
import { publishRevision, type Revision, refuseRevision, revisionWeight } from './revision.js';

export function refuseItemRevision(book: Book, revision: Revision): Refusal | undefined {
  if (kindOf(book.campaign).sellsItems) return refuseRevision(book, revision);
  return new Refusal('invalid_request', `A ${book.campaign.kind} has no items.`);
}

const itemToRevise = (book: Book, revision: Revision, sku: string): Item | Refusal =>
  refuseItemRevision(book, revision) ?? book.items.get(sku) ?? noItem;

export const addItem: Operation<Revision & { item: NewItem }, CampaignView> = {
  weight: revisionWeight,
  decide(book, input) {
    const refusal = refuseItemRevision(book, input);
    if (refusal) return refusal;
    if (book.items.has(input.item.sku)) return new Refusal('already_exists', 'The campaign has an item with this SKU.');
    if (book.items.size >= limits.items) return invalidField('sku', `a campaign has ${limits.items} items at most`);
    const tooLow = refusePrice(book.campaign.terms, input.item.price);
    if (tooLow) return tooLow;
    const item = makeItem(book.campaign.id, book.items.size, input.item);
    book.items.set(item.sku, item);
    return publishRevision(book);
  },
};

export const editItem: Operation<Revision & { sku: string; edit: ItemEdit }, CampaignView> = {
  weight: revisionWeight,
  decide(book, input) {
    const item = itemToRevise(book, input, input.sku);
    if (item instanceof Refusal) return item;
    if (isDeepStrictEqual({ ...item, ...input.edit }, item)) return viewOfBook(book);
    const tooLow = refusePrice(book.campaign.terms, input.edit.price, item);
    if (tooLow) return tooLow;
    Object.assign(item, input.edit);
    return publishRevision(book);
  },
};

export const changeStock: Operation<Revision & StockChange & { key: GivenKey | undefined }, CampaignView> = {
  weight: revisionWeight,
  needs: needsOfKey,

  decide(book, input) {
    const recalled = recallKey(book.batch, input.key);
    if (recalled !== 'new') return recalled === 'repeat' ? viewOfBook(book) : recalled;
    const item = itemToRevise(book, input, input.sku);
    if (item instanceof Refusal) return item;
    const available = availableOf(item);
    if (available + input.delta < 0) {
      return new Refusal('stock_in_use', `Only ${available} units are neither held nor sold.`, { available });
    }
    if (item.stock + input.delta > limits.stock)
      return invalidField('delta', `would take the stock past ${limits.stock}`);
    item.stock += input.delta;
    rememberKey(book.batch, input.key);
    const view = publishRevision(book);
    if (input.delta < 0) announceIfSoldOut(book, item);
    return view;
  },
};
