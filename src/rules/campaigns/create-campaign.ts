import type { NewCampaign } from '../../protocol/campaign-requests.js';
import type { CampaignView } from '../../protocol/campaigns.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { Book } from '../book.js';
import { endIfOver } from '../catch-up.js';
import type { Operation } from '../command.js';
import { kindOf } from '../kinds.js';
import type { Campaign, Terms } from './campaign.js';
import { announceCampaign, viewOfBook } from './campaign-view.js';
import { type RequestKey, recallKey, rememberKey } from './request-key.js';

export interface Creation {
  /** The same for every repeat of a keyed request, so that a repeat meets the campaign that it made. */
  id: string;
  request: NewCampaign;
  key: RequestKey | undefined;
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

export const createCampaign: Operation<Creation, Created> = {
  changesTerms: true,
  weight: ({ request }) => 10 + ('items' in request ? request.items.length : 0),

  needs(needs, { key }) {
    if (key) needs.requestKey(key.scope, key.idempotencyKey);
  },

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
    if (plan.endsAt <= plan.startsAt) return endsBeforeStart;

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
    announceCampaign(book, 'campaign.created');
    endIfOver(book);
    return { campaign: viewOfBook(book), replayed: false };
  },
};
