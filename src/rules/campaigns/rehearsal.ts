import type { NewCampaign } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { notFound, Refusal } from '../../protocol/problems.js';
import type { Operation } from '../command.js';
import { isOver } from './campaign.js';
import { viewOfBook } from './campaign-view.js';

// A copy's `endsAt` is its lease: whoever rehearses keeps moving it, and once it has passed the copy is removed.

const leaseMs = limits.rehearsalLeaseSeconds * 1000;

export const noRehearsal = notFound('rehearsal');

export const takesNoMoney = new Refusal('forbidden', "This order is a rehearsal's, and no money moves for it.");

/** Live at once and fully stocked, without what would stop a made-up buyer: an audience, a captcha or a line. */
export function rehearsalOf(original: CampaignView, id: string, now: number): NewCampaign {
  const { title, currency, shopOnly, protection } = original;
  const common = {
    id,
    title,
    currency,
    shopOnly,
    // `now` is an estimate, and the first buyer must not be early.
    startsAt: now - leaseMs,
    endsAt: now + leaseMs,
    listed: false,
    protection: protection && { captcha: 'none' as const, pass: protection.pass, waitingRoom: null },
  };
  if (original.kind === 'red_packet') {
    const { kind, total, shares, split, minShare, maxShare } = original;
    return { ...common, kind, total, shares, split, minShare, maxShare };
  }
  const { perBuyerLimit, maxUnpaidHolds, discount } = original;
  const items = original.items.map(({ sku, price, stock }) => ({ sku, price, stock }));
  // Nobody pays, so a hold that lapsed would be sold a second time.
  const sale = { ...common, items, perBuyerLimit, maxUnpaidHolds, discount, payWithinSeconds: limits.durationSeconds };
  return original.kind === 'flash_sale'
    ? { ...sale, kind: original.kind, intake: original.intake }
    : { ...sale, kind: original.kind, teamSize: original.teamSize, formWithinSeconds: limits.durationSeconds };
}

export const renewRehearsal: Operation<undefined, CampaignView> = {
  decide(book) {
    if (isOver(book.campaign, book.now)) return noRehearsal;
    book.campaign.endsAt = book.now + leaseMs;
    book.noteDeadline(book.campaign.endsAt);
    return viewOfBook(book);
  },
  decideMissing: () => noRehearsal,
};
