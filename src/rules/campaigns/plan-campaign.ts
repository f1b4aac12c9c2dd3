import type { CampaignEdit, NewCampaign } from '../../protocol/campaign-requests.js';
import { currencyFault, isCurrency } from '../../protocol/currencies.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { toTimestamp } from '../../protocol/time.js';
import type { Batch } from '../batch.js';
import type { Book } from '../book.js';
import { askModules, type Change, type Creation, type Kind } from '../kind.js';
import { audiencesIn, refuseMissingAudience } from './audience.js';
import { type Campaign, searchTextOf, type Terms } from './campaign.js';
import type { Item } from './item.js';

export interface NewOfKind extends Creation {
  kind: Kind;
  /** It copies a stored campaign, whose terms are taken as they are. */
  isCopy?: boolean;
}

export interface Planned {
  campaign: Campaign;
  items: Item[];
  /** Adds the modules' records, once the campaign and its items are in a book. */
  changes: Change[];
}

export const endsBeforeStart = invalidField('endsAt', 'must be after startsAt');

const commonTerms = (request: NewCampaign): Terms => ({
  title: request.title,
  currency: request.currency,
  description: request.description ?? null,
  imageUrl: request.imageUrl ?? null,
  checkoutUrl: request.checkoutUrl ?? null,
  shopOnly: request.shopOnly ?? false,
  metadata: request.metadata ?? null,
  audience: request.audience ?? null,
  protection: request.protection ?? null,
});

export function reviseModules(
  kind: Kind,
  request: CampaignEdit,
  after: Campaign,
  items: Item[],
  book?: Book,
): Change[] | Refusal {
  const verdicts = kind.modules.flatMap((module) => module.revise?.(request, after, items, book) ?? []);
  return verdicts.find((verdict) => verdict instanceof Refusal) ?? (verdicts as Change[]);
}

function refusePlan(
  { now }: Batch,
  kind: Kind,
  { startsAt, endsAt, terms, draft }: Campaign,
  items: Item[],
): Refusal | undefined {
  if (!isCurrency(terms.currency)) return invalidField('currency', currencyFault);
  if (endsAt <= startsAt) return endsBeforeStart;
  // A draft may lie around past its times, and must still take edits.
  if (endsAt <= now && !draft) return invalidField('endsAt', `must be in the future, and is ${toTimestamp(endsAt)}`);
  return askModules(kind, (module) => module.refuseTerms?.(terms, items));
}

/** Makes a campaign of a request, for its creation and anew for each edit of its draft. It changes nothing. */
export function planCampaign(batch: Batch, creation: NewOfKind): Planned | Refusal {
  const { id, request, key, kind, isCopy } = creation;
  const plan = kind.plan(creation, commonTerms(request), batch.now);
  if (plan instanceof Refusal) return plan;
  const { items, terms } = plan;
  const campaign: Campaign = {
    id,
    sortKey: batch.newId(),
    kind: request.kind,
    version: 1,
    createdAt: batch.now,
    startsAt: plan.startsAt,
    endsAt: plan.endsAt,
    paused: request.paused ?? false,
    listed: plan.listed,
    draft: request.draft ? { ...request, items: undefined, waves: undefined } : null,
    awaitsStart: true,
    ended: false,
    endedAt: null,
    voidedAt: null,
    refundPaid: false,
    voidCursor: null,
    highestLimit: kind.limits(terms).units,
    dueAt: null,
    deleted: false,
    creationKey: key?.idempotencyKey ?? null,
    searchText: searchTextOf({ id, terms }),
    terms,
  };
  const refusal = isCopy ? undefined : refusePlan(batch, kind, campaign, items);
  // A copy's end is a lease that keeps moving, so its window bounds nothing.
  const judged = isCopy ? { ...campaign, startsAt: 0, endsAt: Number.POSITIVE_INFINITY } : campaign;
  const changes = refusal ?? reviseModules(kind, request, judged, items);
  campaign.terms = judged.terms;
  if (changes instanceof Refusal) return changes;
  return refuseMissingAudience(batch, audiencesIn(kind, request)) ?? { campaign, items, changes };
}
