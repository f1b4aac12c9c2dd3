import type { CampaignView } from '../../protocol/campaigns.js';
import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { announceCampaign } from './campaign-view.js';

export interface Revision {
  /** The version that the caller's `If-Match` names. */
  expectedVersion: number | undefined;
}

/** A revision announces the whole campaign, with up to a thousand items, so few of them share a batch. */
export const revisionWeight = (): number => 100;

export function versionConflict({ campaign: { version } }: Book, { expectedVersion }: Revision): Refusal | undefined {
  if (expectedVersion === undefined || expectedVersion === version) return undefined;
  return new Refusal('version_conflict', `The campaign has been changed, and is now at version ${version}.`, {
    version,
  });
}

export function refuseRevision(book: Book, revision: Revision): Refusal | undefined {
  if (book.campaign.voidedAt === null) return versionConflict(book, revision);
  return new Refusal('wrong_state', 'A voided campaign cannot be changed.', { state: 'voided' });
}

export function publishRevision(book: Book): CampaignView {
  book.campaign.version++;
  return announceCampaign(book, 'campaign.updated');
}
