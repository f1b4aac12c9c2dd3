import { isDeepStrictEqual } from 'node:util';
import { type CampaignEdit, commonSettings } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { endIfOver } from '../catch-up.js';
import type { Operation } from '../command.js';
import { kindOf } from '../kinds.js';
import { refuseDiscount } from '../sale/whole-price.js';
import type { Campaign, Terms } from './campaign.js';
import { viewOfBook } from './campaign-view.js';
import { endsBeforeStart } from './create-campaign.js';
import { refuseMissingAudience } from './named-audience.js';
import { publishRevision, type Revision, refuseRevision, revisionWeight } from './revision.js';

/** Lowering the limit takes nothing away, so the audit must keep allowing for the one that orders were granted under. */
function highestLimit(book: Book, limit: number | null): number | null {
  const before = book.campaign.highestLimit;
  if ([...book.items.values()].every(({ held, sold }) => held + sold === 0)) return limit;
  return before === null || limit === null ? null : Math.max(before, limit);
}

function refuseTerms(book: Book, terms: Terms, reopens: boolean): Refusal | undefined {
  const before = book.campaign.terms;
  // The audience of a campaign that was over may have been deleted.
  const namesAnew = reopens || terms.audience?.id !== before.audience?.id;
  return (
    refuseDiscount(terms, book.items.values(), before) ??
    (namesAnew ? refuseMissingAudience(book.batch, terms.audience) : undefined)
  );
}

export const editCampaign: Operation<Revision & { edit: CampaignEdit }, CampaignView> = {
  changesTerms: true,
  weight: revisionWeight,
  namesAudience: ({ edit }, book) =>
    (edit.audience ?? (edit.endsAt === undefined ? null : book?.campaign.terms.audience))?.id,
  decide(book, input) {
    const refusal = refuseRevision(book, input);
    if (refusal) return refusal;
    const { campaign } = book;
    const kind = kindOf(campaign);
    const {
      startsAt = campaign.startsAt,
      endsAt = campaign.endsAt,
      paused = campaign.paused,
      listed = campaign.listed,
      ...terms
    } = input.edit;

    const foreign = Object.keys(terms).find((name) => !(name in commonSettings) && !kind.editable.includes(name));
    if (foreign) return invalidField(foreign, `is not a setting of a ${campaign.kind}`);
    if (endsAt <= startsAt) return endsBeforeStart;
    const reopens = campaign.ended && endsAt > Math.max(book.now, campaign.endsAt);
    if (reopens && kind.atEnd) {
      return new Refusal('wrong_state', `A ${campaign.kind} that has ended cannot be reopened.`, { state: 'ended' });
    }

    const edited: Campaign = { ...campaign, startsAt, endsAt, paused, listed, terms: { ...campaign.terms, ...terms } };
    if (isDeepStrictEqual(edited, campaign)) return viewOfBook(book);
    const fault = refuseTerms(book, edited.terms, reopens);
    if (fault) return fault;
    Object.assign(campaign, edited, { highestLimit: highestLimit(book, kind.limits(edited.terms).units) });
    if (reopens) campaign.ended = false;
    if (!campaign.ended) book.noteDeadline(endsAt);
    publishRevision(book);
    endIfOver(book);
    return viewOfBook(book);
  },
};
