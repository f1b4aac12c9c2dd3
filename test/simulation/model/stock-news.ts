import { type Campaign, countUnits, itemOf, unitsLeft } from './records.js';
import { campaignView, itemView } from './views.js';

export interface Stocktaking {
  left: number;
  available: Map<string, number>;
}

export const takeStock = (campaign: Campaign): Stocktaking => ({
  left: unitsLeft(campaign),
  available: new Map(campaign.items.map((item) => [item.sku, countUnits(campaign, item).available])),
});

/** Announces what has run out or come back since `before`. If that took several steps, the counts may be of any. */
export function tellOfStock(campaign: Campaign, before: Stocktaking, inOneStep: boolean): void {
  const { id: campaignId, world } = campaign;
  for (const [sku, was] of campaign.ended ? [] : before.available) {
    const item = itemOf(campaign, sku);
    const view = item && itemView(campaign, item);
    if (!view || view.available > 0 === was > 0) continue;
    world.announce(was > 0 ? 'item.sold_out' : 'item.restocked', { campaignId, sku, ...(inOneStep && view) });
  }
  if (before.left > 0 && unitsLeft(campaign) === 0) world.announce('campaign.sold_out', campaignView(campaign));
}
