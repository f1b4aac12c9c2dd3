import type { NewCampaign } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { currencyFault, isCurrency } from '../../protocol/currencies.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { isRehearsal } from '../../protocol/rehearsals.js';
import type { Batch } from '../batch.js';
import { Book } from '../book.js';
import type { Operation } from '../command.js';
import type { Plan } from '../kind.js';
import { kindOf } from '../kinds.js';
import { refuseDiscount } from '../sale/whole-price.js';
import { toTimestamp } from '../timestamps.js';
import type { Campaign, Terms } from './campaign.js';
import { announceCampaign, viewOfBook } from './campaign-view.js';
import { refuseMissingAudience } from './named-audience.js';
import { type GivenKey, needsOfKey, recallKey, rememberKey } from './request-key.js';

export interface Creation {
  /** The same for every repeat of a keyed request, so that a repeat meets the campaign that it made. */
  id: string;
  request: NewCampaign;
  key: GivenKey | undefined;
}

export interface Created {
  campaign: CampaignView;
  replayed: boolean;
}

const unsafeFunding = invalidField('id', 'or an Idempotency-Key is needed, so that a retry cannot fund two');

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

function refusePlan(
  batch: Batch,
  request: NewCampaign,
  { startsAt, endsAt, terms, items }: Plan<Terms>,
): Refusal | undefined {
  if (!isCurrency(terms.currency)) return invalidField('currency', currencyFault);
  if (endsAt <= startsAt) return endsBeforeStart;
  if (endsAt <= batch.now) return invalidField('endsAt', `must be in the future, and is ${toTimestamp(endsAt)}`);
  const { seats = 0 } = kindOf(request).limits(terms);
  const stock = items.reduce((units, item) => units + item.stock, 0);
  if (stock < seats) return invalidField('teamSize', `is more than the stock of ${stock}, so no team could form`);
  return refuseDiscount(terms, items) ?? refuseMissingAudience(batch, terms.audience);
}

export const createCampaign: Operation<Creation, Created> = {
  changesTerms: true,
  weight: ({ request }) => 10 + ('items' in request ? request.items.length : 0),

  needs: needsOfKey,
  namesAudience: ({ request }) => request.audience?.id,

  decide(book, { key }) {
    const recalled = recallKey(book.batch, key);
    if (recalled === 'new') return new Refusal('already_exists', 'A campaign with this id exists already.');
    return recalled === 'repeat' ? { campaign: viewOfBook(book), replayed: true } : recalled;
  },

  decideMissing(batch, { id, request, key }) {
    const recalled = recallKey(batch, key);
    if (recalled instanceof Refusal) return recalled;
    const kind = kindOf(request);
    if (!kind.sellsItems && !request.id && !key) return unsafeFunding;
    const plan = kind.plan(id, request, commonTerms(request), batch.now);
    if (plan instanceof Refusal) return plan;
    // A rehearsal copies a stored campaign as it is.
    const refusal = isRehearsal(id) ? undefined : refusePlan(batch, request, plan);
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
    const book = new Book(batch, campaign);
    batch.books.set(id, book);
    for (const item of plan.items) {
      book.items.set(item.sku, item);
    }
    rememberKey(batch, key);
    return { campaign: announceCampaign(book, 'campaign.created'), replayed: false };
  },
};
