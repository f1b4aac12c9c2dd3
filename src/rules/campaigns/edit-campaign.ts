import { isDeepStrictEqual } from 'node:util';
import { type CampaignEdit, commonSettings } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { unchanged } from '../../protocol/unchanged.js';
import type { Book } from '../book.js';
import { endIfOver } from '../catch-up.js';
import type { Operation } from '../command.js';
import { askModules, kindOf } from '../kind.js';
import { refuseMissingAudience } from './audience.js';
import type { Campaign, Terms } from './campaign.js';
import { campaignView } from './campaign-view.js';
import { endsBeforeStart } from './create-campaign.js';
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
    askModules(kindOf(book), (module) => module.refuseTerms?.(terms, [...book.items.values()], before)) ??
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
    const kind = kindOf(book);
    const {
      startsAt = campaign.startsAt,
      endsAt = campaign.endsAt,
      paused = campaign.paused,
      listed = campaign.listed,
      ...terms
    } = input.edit;

    const editable = kind.modules.flatMap((module) => module.editable ?? []);
    const foreign = Object.keys(terms).find((name) => !(name in commonSettings) && !editable.includes(name));
    if (foreign) return invalidField(foreign, `is not a setting of a ${campaign.kind}`);
    if (endsAt <= startsAt) return endsBeforeStart;
    const reopens = campaign.ended && endsAt > Math.max(book.now, campaign.endsAt);
    if (reopens && kind.modules.some((module) => module.endsForGood)) {
      return new Refusal('wrong_state', `A ${campaign.kind} that has ended cannot be reopened.`, { state: 'ended' });
    }

    const edited: Campaign = { ...campaign, startsAt, endsAt, paused, listed, terms: { ...campaign.terms, ...terms } };
    if (isDeepStrictEqual(edited, campaign)) return unchanged(campaignView(book));
    const fault = refuseTerms(book, edited.terms, reopens);
    if (fault) return fault;
    Object.assign(campaign, edited, { highestLimit: highestLimit(book, kind.limits(edited.terms).units) });
    if (reopens) campaign.ended = false;
    if (!campaign.ended) book.noteDeadline(endsAt);
    publishRevision(book);
    endIfOver(book);
    return campaignView(book);
  },
};
