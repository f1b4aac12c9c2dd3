import { Refusal } from '../../protocol/problems.js';
import type { Protection } from '../../protocol/protection.js';
import type { Book } from '../book.js';
import { type Operation, onlyReads } from '../command.js';
import { limitsOf } from '../kind.js';
import { activeOrdersOf } from '../orders/orders-of-buyer.js';
import { type Claim, type Trial, trialOf } from './claim.js';
import { missingItem } from './claim-rules.js';
import { judge, needsOfClaim, subjectOfClaim } from './claim-units.js';

/** What decides whether anybody is let in to a campaign. */
export interface Conditions {
  now: number;
  /** The campaign's. */
  version: number;
  startsAt: number;
  endsAt: number;
  halted: boolean;
  stock: 'available' | 'all_held' | 'sold_out';
  protection: Protection | null;
}

export interface Entry {
  conditions: Conditions;
  /** Why this buyer cannot claim, whatever they ask for. */
  refusal: Refusal | undefined;
  /** The buyer's held and paid orders, if the campaign limits them. */
  orderIds: string[];
}

function conditionsOf(book: Book): Conditions {
  const { version, startsAt, endsAt, paused, voidedAt, terms } = book.campaign;
  const held = [...book.items.values()].some((item) => item.held > 0);
  const stock = book.available > 0 ? 'available' : held ? 'all_held' : 'sold_out';
  const halted = paused || voidedAt !== null;
  return { now: book.now, version, startsAt, endsAt, halted, stock, protection: terms.protection };
}

export const readConditions: Operation<undefined, Conditions> = {
  fromCrowd: true,
  ...onlyReads(conditionsOf),
};

/** The buyer has not named an item yet. These refusals come last, so setting them aside skips no other rule. */
const isAboutItem = (refusal: Refusal, trial: Trial): boolean =>
  refusal === missingItem(trial) || refusal.code === 'sold_out' || refusal.code === 'too_few_left';

function refusalOf(trial: Trial): Refusal | undefined {
  const outcome = judge(trial);
  if (outcome instanceof Refusal) return isAboutItem(outcome, trial) ? undefined : outcome;
  return outcome && new Refusal('limit_reached', 'This buyer has a share already.', { orderIds: [outcome.order.id] });
}

function inspect(book: Book, claim: Claim): Entry {
  // The kill switch only halts a line. Its refusal would hide those of the later rules, which keep a buyer out of it.
  const trial = trialOf(book, book.campaign.terms.protection?.waitingRoom ? { ...claim, claimsEnabled: true } : claim);
  const orderIds = limitsOf(book).units === null ? [] : activeOrdersOf(book, claim.buyerId).map(({ id }) => id);
  return { conditions: conditionsOf(book), refusal: refusalOf(trial), orderIds };
}

/** Judges a buyer who asks for a pass by the claim's own rules, so a winner who starts over learns of the win. */
export const inspectEntry: Operation<Claim, Entry> = {
  fromCrowd: true,
  subject: subjectOfClaim,
  needs: needsOfClaim,
  ...onlyReads(inspect),
};
