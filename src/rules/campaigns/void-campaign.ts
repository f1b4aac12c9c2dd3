import type { CampaignView } from '../../protocol/campaigns.js';
import { unchanged } from '../../protocol/unchanged.js';
import { endCampaign } from '../catch-up.js';
import type { Operation } from '../command.js';
import { campaignView } from './campaign-view.js';
import { publishRevision, type Revision, revisionWeight, versionConflict } from './revision.js';

/**
 * Marks the campaign, which is enough for every rule to treat it as voided. Its records are then closed a
 * slice at a time by `catchUp`, from a cursor that is stored with the campaign.
 */
export const voidCampaign: Operation<Revision & { refundPaid: boolean }, CampaignView> = {
  changesTerms: true,
  weight: revisionWeight,
  decide(book, input) {
    const { campaign } = book;
    const asksNothingNew = campaign.voidedAt !== null && (campaign.refundPaid || !input.refundPaid);
    if (asksNothingNew) return unchanged(campaignView(book));
    const conflict = versionConflict(book, input);
    if (conflict) return conflict;
    campaign.voidedAt ??= book.now;
    campaign.refundPaid = input.refundPaid;
    campaign.voidCursor = '';
    book.noteDeadline(book.now);
    const view = publishRevision(book);
    endCampaign(book);
    return view;
  },
};
