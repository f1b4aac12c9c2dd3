import type { NewCampaign } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { notFound } from '../../protocol/problems.js';
import { isOver } from '../../rules/campaigns/campaign.js';
import { campaignView } from '../../rules/campaigns/campaign-view.js';
import { markDeleted } from '../../rules/campaigns/delete-campaign.js';
import type { Operation } from '../../rules/command.js';
import type { Kind } from '../../rules/kind.js';

// A copy's `endsAt` is its lease: whoever rehearses keeps moving it, and once it has passed the copy is removed.

const leaseMs = limits.rehearsalLeaseSeconds * 1000;

export const noRehearsal = notFound('rehearsal');

/** Live at once and fully stocked, without what would stop a made-up buyer: an audience, a captcha or a line. */
export function rehearsalOf({ modules }: Kind, original: CampaignView, id: string, now: number): NewCampaign {
  const { kind, title, currency, shopOnly, protection } = original;
  const common = {
    id,
    kind,
    title,
    currency,
    shopOnly,
    // `now` is an estimate, and the first buyer must not be early.
    startsAt: now - leaseMs,
    endsAt: now + leaseMs,
    listed: false,
    protection: protection && { captcha: 'none' as const, pass: protection.pass, waitingRoom: null },
  };
  return Object.assign(common, ...modules.map((module) => module.copy?.(original)));
}

export const renewRehearsal: Operation<undefined, CampaignView> = {
  decide(book) {
    if (isOver(book.campaign, book.now)) return noRehearsal;
    book.campaign.endsAt = book.now + leaseMs;
    book.noteDeadline(book.campaign.endsAt);
    return campaignView(book);
  },
  decideMissing: () => noRehearsal,
};

export const deleteRehearsal: Operation<undefined, undefined> = {
  changesTerms: true,
  decide: (book) => void markDeleted(book.campaign, book.now),
};
