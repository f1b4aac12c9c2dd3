import type { NewCampaign } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { currencyFault, isCurrency } from '../../protocol/currencies.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import type { Batch } from '../batch.js';
import { Book } from '../book.js';
import type { Operation } from '../command.js';
import { askModules, type Creation, type Kind, type Plan } from '../kind.js';
import { toTimestamp } from '../timestamps.js';
import { refuseMissingAudience } from './audience.js';
import { type Campaign, campaigns, type Terms } from './campaign.js';
import { announceCampaign, campaignView } from './campaign-view.js';
import { items } from './item.js';
import { needsOfKey, recallKey, rememberKey } from './request-key.js';

export interface NewOfKind extends Creation {
  kind: Kind;
  /** It copies a stored campaign, whose terms are taken as they are. */
  isCopy?: boolean;
}

export interface Created {
  campaign: CampaignView;
  replayed: boolean;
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

function refusePlan(batch: Batch, kind: Kind, { startsAt, endsAt, terms, ...plan }: Plan<Terms>): Refusal | undefined {
  if (!isCurrency(terms.currency)) return invalidField('currency', currencyFault);
  if (endsAt <= startsAt) return endsBeforeStart;
  if (endsAt <= batch.now) return invalidField('endsAt', `must be in the future, and is ${toTimestamp(endsAt)}`);
  return (
    askModules(kind, (module) => module.refuseTerms?.(terms, plan.items)) ??
    refuseMissingAudience(batch, terms.audience)
  );
}

export const createCampaign: Operation<NewOfKind, Created> = {
  changesTerms: true,
  weight: ({ request }) => 10 + ('items' in request ? request.items.length : 0),

  needs: needsOfKey,
  namesAudience: ({ request }) => request.audience?.id,

  decide(book, { key }) {
    const recalled = recallKey(book.batch, key);
    if (recalled === 'new') return new Refusal('already_exists', 'A campaign with this id exists already.');
    return recalled === 'repeat' ? { campaign: campaignView(book), replayed: true } : recalled;
  },

  decideMissing(batch, creation, books) {
    const { id, request, key, kind, isCopy } = creation;
    const recalled = recallKey(batch, key);
    if (recalled instanceof Refusal) return recalled;
    const plan = kind.plan(creation, commonTerms(request), batch.now);
    if (plan instanceof Refusal) return plan;
    const refusal = isCopy ? undefined : refusePlan(batch, kind, plan);
    if (refusal) return refusal;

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
      ended: false,
      voidedAt: null,
      refundPaid: false,
      voidCursor: null,
      highestLimit: kind.limits(plan.terms).units,
      dueAt: plan.endsAt,
      terms: plan.terms,
    };
    batch.records.add(campaigns, campaign);
    for (const item of plan.items) batch.records.add(items, item);
    const book = new Book(batch, campaign, kind);
    books.set(id, book);
    for (const module of kind.modules) module.afterCreation?.(book, request);
    rememberKey(batch, key);
    return { campaign: announceCampaign(book, 'campaign.created'), replayed: false };
  },
};
