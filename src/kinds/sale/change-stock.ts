import type { StockChange, StockTotals } from '../../protocol/campaign-requests.js';
import type { CampaignView, StockAnswer } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { unchanged, unchangedIf } from '../../protocol/unchanged.js';
import type { Book } from '../../rules/book.js';
import { announceCampaign, campaignView } from '../../rules/campaigns/campaign-view.js';
import { availableOf, type Item } from '../../rules/campaigns/item.js';
import { type GivenKey, needsOfKey, recallKey, rememberKey } from '../../rules/campaigns/request-key.js';
import { publishRevision, type Revision, revisionWeight } from '../../rules/campaigns/revision.js';
import type { Operation } from '../../rules/command.js';
import { countUnits, spareUnits } from '../../rules/stock.js';
import { itemToRevise, refuseItemRevision, refuseUnknownItem } from './edit-items.js';

/** The total nearest to the one that is asked for, which leaves what is held, sold, unreleased or kept for seats. */
export const nearestTotal = (book: Book, item: Item, total: number): number =>
  total >= item.stock ? total : item.stock - spareUnits(book, item, item.stock - total);

export const changeStock: Operation<Revision & StockChange & { key: GivenKey | undefined }, CampaignView> = {
  weight: revisionWeight,
  needs: needsOfKey,

  decide(book, input) {
    const recalled = recallKey(book.batch, input.key);
    if (recalled !== 'new') return recalled === 'repeat' ? unchanged(campaignView(book)) : recalled;
    const item = itemToRevise(book, input, input.sku);
    if (item instanceof Refusal) return item;
    const total = item.stock + input.delta;
    if (total > limits.stock) return invalidField('delta', `would take the stock past ${limits.stock}`);
    const available = item.stock - nearestTotal(book, item, total);
    if (available !== -input.delta)
      return new Refusal('stock_in_use', `Only ${available} units are not spoken for.`, { available });
    countUnits(book, item, 'stock', input.delta);
    rememberKey(book.batch, input.key);
    return publishRevision(book);
  },
};

/** An ERP sends these all day, so they leave the version alone, and spoil nobody's edit. */
export const setStock: Operation<Revision & StockTotals, StockAnswer> = {
  weight: revisionWeight,

  decide(book, input) {
    const refusal = refuseItemRevision(book, input) ?? refuseUnknownItem(book, input.items);
    if (refusal) return refusal;
    const changes = input.items.map((asked) => ({ item: book.itemOf(asked), total: asked.stock }));
    let isChanged = false;
    // What is added may free what another item keeps for a seat, so it comes first.
    for (const { item, total } of changes.toSorted(
      (one, other) => other.total - other.item.stock - (one.total - one.item.stock),
    )) {
      const delta = nearestTotal(book, item, total) - item.stock;
      if (delta !== 0) countUnits(book, item, 'stock', delta);
      isChanged ||= delta !== 0;
    }
    if (isChanged) announceCampaign(book, 'campaign.updated');
    return unchangedIf(!isChanged, {
      items: changes.map(({ item, total }) => {
        const { sku, stock, unreleased, held, sold } = item;
        return { sku, stock, unreleased, available: availableOf(item), held, sold, adjusted: stock !== total };
      }),
    });
  },
};
