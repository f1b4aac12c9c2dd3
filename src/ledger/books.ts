import type { Batch } from '../rules/batch.js';
import { Book } from '../rules/book.js';
import type { Campaign } from '../rules/campaigns/campaign.js';
import { itemsOfCampaign } from '../rules/campaigns/item.js';
import { type Kind, type Kinds, modulesOf } from '../rules/kind.js';
import type { Records } from '../rules/records/records.js';

export class DamagedCampaign extends Error {
  override readonly name = 'DamagedCampaign';

  constructor(id: string) {
    super(`The stored terms of campaign ${id} are damaged`);
  }
}

/** Asks for what a book always has. While the kind is not known, that is what any kind would want. */
export function askForParts(records: Records, kinds: Kinds, campaignId: string, kind: Kind | undefined): void {
  records.ask(itemsOfCampaign, { campaignId });
  for (const { parts = [] } of kind?.modules ?? modulesOf(kinds)) {
    for (const lookup of parts) records.ask(lookup, { campaignId });
  }
}

/** A damaged campaign gets no book, so that it fails alone. */
export function openBook(batch: Batch, kinds: Kinds, campaign: Campaign): Book | DamagedCampaign {
  const isSound = Object.hasOwn(kinds, campaign.kind) && typeof campaign.terms?.currency === 'string';
  return isSound ? new Book(batch, campaign, kinds[campaign.kind]) : new DamagedCampaign(campaign.id);
}
