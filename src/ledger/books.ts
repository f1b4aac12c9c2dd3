import type { Batch } from '../rules/batch.js';
import { Book } from '../rules/book.js';
import type { Campaign } from '../rules/campaigns/campaign.js';
import { partsOf } from '../rules/campaigns/outline.js';
import { type Kinds, modulesOf, type Part } from '../rules/kind.js';
import type { Records } from '../rules/records/records.js';

export class DamagedCampaign extends Error {
  override readonly name = 'DamagedCampaign';

  constructor(id: string) {
    super(`The stored terms of campaign ${id} are damaged`);
  }
}

/** Asks for what a book always has. While the campaign is not known, that is what any kind may want. */
export function askForParts(records: Records, kinds: Kinds, campaignId: string, parts?: Part[]): void {
  for (const part of parts ?? partsOf(modulesOf(kinds))) records.ask(part, { campaignId });
}

const isSound = (kinds: Kinds, { kind, terms }: Campaign): boolean =>
  Object.hasOwn(kinds, kind) && typeof terms?.currency === 'string';

export function askForOwnParts(records: Records, kinds: Kinds, campaign: Campaign): void {
  if (isSound(kinds, campaign))
    askForParts(records, kinds, campaign.id, partsOf(kinds[campaign.kind].modules, campaign.terms));
}

/** A damaged campaign gets no book, so that it fails alone. */
export function openBook(batch: Batch, kinds: Kinds, campaign: Campaign): Book | DamagedCampaign {
  return isSound(kinds, campaign) ? new Book(batch, campaign, kinds[campaign.kind]) : new DamagedCampaign(campaign.id);
}
