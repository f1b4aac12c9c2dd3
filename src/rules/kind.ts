import type { NewCampaign } from '../protocol/campaign-requests.js';
import type { CampaignKind, CampaignView } from '../protocol/campaigns.js';
import type { ClaimRequest } from '../protocol/claims.js';
import type { OrderView } from '../protocol/orders.js';
import type { Refusal } from '../protocol/problems.js';
import type { Book, Needs } from './book.js';
import type { Terms } from './campaigns/campaign.js';
import type { Item } from './campaigns/item.js';
import type { GivenKey } from './campaigns/request-key.js';
import type { Check } from './check.js';
import type { ClaimRule, Offer } from './claims/claim.js';
import type { Order, OrderAddress } from './orders/order.js';
import type { PaymentRule } from './orders/payment.js';
import type { AnyRow, Lookup, RecordType } from './records/record-type.js';

/** What a command is about. */
export type Subject = ClaimRequest | OrderAddress;

/** A feature of campaigns, such as teams. The ledger and the shared rules know it only through these. */
export interface Module<KindTerms extends Terms = Terms, Name extends CampaignKind = CampaignKind> {
  records?: readonly RecordType<AnyRow>[];
  /** Those of its records that are always loaded with their campaign, as the items are. */
  parts?: readonly Lookup<AnyRow, 'campaignId'>[];
  /** Its part of the audit. */
  checks?: readonly Check[];
  /** The terms that an edit may change. */
  editable?: readonly string[];
  /** Its fields of the campaign's view, besides the terms. */
  view?(book: Book<KindTerms>): object;
  /** Its fields of a request for a throwaway copy of the campaign, in which nobody pays. */
  copy?(original: CampaignView & { kind: Name }): object;
  /** Judges new terms. `before` is absent for a new campaign. */
  refuseTerms?(terms: KindTerms, items: Item[], before?: KindTerms): Refusal | undefined;

  /** Asks for what its rules read of a claim or an order. */
  needs?(needs: Needs, subject: Subject): void;
  /** Asks for what `catchUp`, `applyVoid` and `afterMove` read, given the records that the book has. */
  needsToCatchUp?(needs: Needs, book: Book<KindTerms>): void;
  /** Names the set of linked orders that is loaded for the subject. */
  linkOf?(subject: Subject): string | null | undefined;

  afterCreation?(book: Book<KindTerms>, request: NewCampaign & { kind: Name }): void;
  /** After any order has changed its state. */
  afterMove?(book: Book<KindTerms>, order: Order): void;
  /** Does what the clock has made due to its records in the book, and notes their deadlines. */
  catchUp?(book: Book<KindTerms>): void;
  /** Closes its records in the book, after the holds and before the paid orders. */
  applyVoid?(book: Book<KindTerms>): void;
  /** When the campaign ends or is voided. */
  atEnd?(book: Book<KindTerms>): void;
  /** A campaign that has ended cannot be reopened. */
  endsForGood?: true;
}

export interface Creation<Name extends CampaignKind = CampaignKind> {
  /** The same for every repeat of a keyed request, so that a repeat meets the campaign that it made. */
  id: string;
  request: NewCampaign & { kind: Name };
  key: GivenKey | undefined;
}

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
  /** How many orders may stand or fall together, if any do. It sizes batches. */
  linkedOrders?: number;
}

/** A kind of campaign: its modules, and the order of its rules. The first rule that gives an answer decides. */
export interface Kind<KindTerms extends Terms = Terms, Name extends CampaignKind = CampaignKind> {
  modules: readonly Module<KindTerms, Name>[];
  claimRules: readonly ClaimRule<KindTerms>[];
  paymentRules: readonly PaymentRule[];

  plan(creation: Creation<Name>, terms: Terms, now: number): Plan<KindTerms> | Refusal;
  limits(terms: KindTerms): Limits;
  /** Whether buyers' claims go through the queue, where there is one. */
  isQueued?(terms: KindTerms): boolean;
  /** For a claim that every rule has let through. */
  grant(offer: Offer<KindTerms>): OrderView;
}

export type Kinds = Record<CampaignKind, Kind>;

export const kindOf = (book: Book): Kind => book.kind as Kind;

export const limitsOf = (book: Book): Limits => kindOf(book).limits(book.campaign.terms);

/** Each module once, though several kinds may have it. */
export const modulesOf = (kinds: Kinds): Module[] => [
  ...new Set(Object.values(kinds).flatMap(({ modules }) => modules)),
];

/** The first answer that one of a kind's modules gives. */
export function askModules<Answer>(kind: Kind, ask: (module: Module) => Answer | null | undefined): Answer | undefined {
  for (const module of kind.modules) {
    const answer = ask(module);
    if (answer != null) return answer;
  }
  return undefined;
}
