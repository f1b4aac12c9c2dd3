import type { NewCampaign } from '../protocol/campaign-requests.js';
import type { OrderView } from '../protocol/orders.js';
import type { Refusal } from '../protocol/problems.js';
import type { Book } from './book.js';
import type { Campaign, Terms } from './campaigns/campaign.js';
import type { Item } from './campaigns/item.js';
import type { ClaimRule, Offer } from './claims/claim.js';
import type { Order } from './orders/order.js';

export interface Plan<KindTerms extends Terms> {
  startsAt: number;
  endsAt: number;
  listed: boolean;
  terms: KindTerms;
  items: Item[];
}

export interface Limits {
  /** For each buyer. Null lifts the limit. */
  units: number | null;
  unpaidHolds: number | null;
  /** In each team, if there are teams. */
  seats?: number;
}

/** What one kind of campaign does in its own way. The commands, batches and transitions are the same for all. */
export interface Kind<KindTerms extends Terms = Terms, Request extends NewCampaign = NewCampaign> {
  /** Whether it sells priced items, which can be quoted, added and restocked. */
  sellsItems: boolean;
  /** The terms of its own that an edit may change. */
  editable: readonly string[];
  /** In order. The first that gives an answer decides; if none does, the claim is granted. */
  claimRules: readonly ClaimRule<KindTerms>[];

  plan(id: string, request: Request, terms: Terms, now: number): Plan<KindTerms> | Refusal;
  limits(terms: KindTerms): Limits;
  /** Whether buyers' claims go through the queue, where there is one. */
  isQueued?(terms: KindTerms): boolean;
  /** Its own fields of the campaign's view, besides its terms. */
  view(campaign: Campaign<KindTerms>, items: Item[]): object;
  grant(offer: Offer<KindTerms>): OrderView;
  /** Called after an order was paid, or gave up its hold or payment. */
  afterMove?(book: Book<KindTerms>, order: Order): void;
  /** Called once, when the campaign ends or is voided. A kind that has this cannot be reopened. */
  atEnd?(book: Book<KindTerms>): void;
}
