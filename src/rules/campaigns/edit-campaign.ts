import { isDeepStrictEqual } from 'node:util';
import { type CampaignEdit, commonSettings } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { unchanged } from '../../protocol/unchanged.js';
import type { Book } from '../book.js';
import { followClock } from '../catch-up.js';
import type { Operation } from '../command.js';
import { askModules, kindOf, type Naming } from '../kind.js';
import { audiencesIn, refuseMissingAudience } from './audience.js';
import { type Campaign, searchTextOf } from './campaign.js';
import { campaignView } from './campaign-view.js';
import { editDraft } from './edit-draft.js';
import { highestLimit } from './item.js';
import { endsBeforeStart, reviseModules } from './plan-campaign.js';
import { publishRevision, type Revision, refuseRevision, revisionWeight } from './revision.js';

const publishedForGood = new Refusal('wrong_state', 'A campaign that is published cannot become a draft again.', {
  state: 'published',
});

function refuseField(book: Book, { draft, ...edit }: CampaignEdit): Refusal | undefined {
  const { modules } = kindOf(book);
  const isDraft = book.campaign.draft !== null;
  if (draft && !isDraft) return publishedForGood;
  for (const name of Object.keys(edit)) {
    if (name in commonSettings || modules.some(({ editable }) => editable?.includes(name))) continue;
    const isPlanned = name === 'currency' || modules.some(({ planned }) => planned?.includes(name));
    if (!isPlanned) return invalidField(name, `is not a setting of a ${book.campaign.kind}`);
    if (!isDraft) return invalidField(name, 'can be changed only in a draft');
  }
  return undefined;
}

const namedAfter = (book: Book, edit: CampaignEdit): Naming[] =>
  audiencesIn(kindOf(book), { ...campaignView(book), ...edit });

/** The audiences of a campaign that is over may have been deleted, and stand in the way only of its reopening. */
function namedAnew(book: Book, edit: CampaignEdit, reopens: boolean): Naming[] {
  const before = reopens ? [] : namedAfter(book, {}).map(([, id]) => id);
  return namedAfter(book, edit).filter(([, id]) => !before.includes(id));
}

function editPublished(book: Book, edit: CampaignEdit): CampaignView | Refusal {
  const { campaign } = book;
  const kind = kindOf(book);
  const {
    startsAt = campaign.startsAt,
    endsAt = campaign.endsAt,
    paused = campaign.paused,
    listed = campaign.listed,
    draft: _,
    ...terms
  } = edit;
  if (endsAt <= startsAt) return endsBeforeStart;
  const reopens = campaign.ended && endsAt > Math.max(book.now, campaign.endsAt);
  if (reopens && kind.modules.some((module) => module.endsForGood)) {
    return new Refusal('wrong_state', `A ${campaign.kind} that has ended cannot be reopened.`, { state: 'ended' });
  }

  const items = [...book.items.values()];
  const edited: Campaign = { ...campaign, startsAt, endsAt, paused, listed, terms: { ...campaign.terms, ...terms } };
  const changes = reviseModules(kind, edit, edited, items, book);
  if (changes instanceof Refusal) return changes;
  if (changes.length === 0 && isDeepStrictEqual(edited, campaign)) return unchanged(campaignView(book));
  const fault =
    askModules(kind, (module) => module.refuseTerms?.(edited.terms, items, campaign.terms)) ??
    refuseMissingAudience(book.batch, namedAnew(book, edit, reopens));
  if (fault) return fault;

  edited.highestLimit = highestLimit(campaign.highestLimit, kind.limits(edited.terms).units, items);
  edited.searchText = searchTextOf(edited);
  edited.awaitsStart ||= startsAt > book.now;
  if (reopens) Object.assign(edited, { ended: false, endedAt: campaign.endedAt ?? book.now });
  Object.assign(campaign, edited);
  for (const change of changes) change(book);
  publishRevision(book);
  followClock(book);
  return campaignView(book);
}

export const editCampaign: Operation<Revision & { edit: CampaignEdit }, CampaignView> = {
  changesTerms: true,
  weight: revisionWeight,
  namesAudiences({ edit }, book) {
    if (!book) return [];
    const named = audiencesIn(kindOf(book), edit);
    // A draft is judged whole, and so is a campaign that may be reopened.
    return book.campaign.draft || edit.endsAt !== undefined ? [...named, ...namedAfter(book, {})] : named;
  },
  decide: (book, { edit, ...revision }) =>
    refuseRevision(book, revision) ??
    refuseField(book, edit) ??
    (book.campaign.draft ? editDraft(book, edit) : editPublished(book, edit)),
};
