import { isDeepStrictEqual } from 'node:util';
import type { ItemEdit, NewItem, StockChange } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { unchanged } from '../../protocol/unchanged.js';
import type { Book } from '../../rules/book.js';
import { campaignView } from '../../rules/campaigns/campaign-view.js';
import { availableOf, type Item, makeItem, noItem } from '../../rules/campaigns/item.js';
import { type GivenKey, needsOfKey, recallKey, rememberKey } from '../../rules/campaigns/request-key.js';
import { publishRevision, type Revision, refuseRevision, revisionWeight } from '../../rules/campaigns/revision.js';
import type { Operation } from '../../rules/command.js';
import { countUnits, stockItem } from '../../rules/stock.js';
import { isSale } from './sale.js';
import { refusePrice } from './whole-price.js';

export function refuseItemRevision(book: Book, revision: Revision): Refusal | undefined {
  if (isSale(book)) return refuseRevision(book, revision);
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
    stockItem(book, makeItem(book.campaign.id, book.items.size, input.item));
    return publishRevision(book);
  },
};

export const editItem: Operation<Revision & { sku: string; edit: ItemEdit }, CampaignView> = {
  weight: revisionWeight,
  decide(book, input) {
    const item = itemToRevise(book, input, input.sku);
    if (item instanceof Refusal) return item;
    if (isDeepStrictEqual({ ...item, ...input.edit }, item)) return unchanged(campaignView(book));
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
    if (recalled !== 'new') return recalled === 'repeat' ? unchanged(campaignView(book)) : recalled;
    const item = itemToRevise(book, input, input.sku);
    if (item instanceof Refusal) return item;
    const available = availableOf(item);
    if (available + input.delta < 0) {
      return new Refusal('stock_in_use', `Only ${available} units are neither held nor sold.`, { available });
    }
    if (item.stock + input.delta > limits.stock)
      return invalidField('delta', `would take the stock past ${limits.stock}`);
    countUnits(book, item, 'stock', input.delta);
    rememberKey(book.batch, input.key);
    return publishRevision(book);
  },
};
