import { type Code, Refusal } from '../../protocol/problems.js';
import type { Protection } from '../../protocol/protection.js';
import type { Book } from '../book.js';
import type { Operation } from '../command.js';
import { type Claim, trialOf } from './claim.js';
import { judge, needsOfClaim, weightOfClaim } from './claim-units.js';

/** What decides whether anybody is let in to a campaign. */
export interface Conditions {
  now: number;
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
}

function conditionsOf(book: Book): Conditions {
  const { startsAt, endsAt, paused, voidedAt, terms } = book.campaign;
  const held = [...book.items.values()].some((item) => item.held > 0);
  const stock = book.available > 0 ? 'available' : held ? 'all_held' : 'sold_out';
  return { now: book.now, startsAt, endsAt, halted: paused || voidedAt !== null, stock, protection: terms.protection };
}

export const readConditions: Operation<undefined, Conditions> = {
  fromCrowd: true,
  needs() {},
  decide: conditionsOf,
  lockFree: { isLikely: () => true, answer: conditionsOf },
};

/** These depend on the item, which the buyer has not named yet. */
const aboutTheItem: Code[] = ['invalid_request', 'sold_out', 'too_few_left'];

function inspect(book: Book, claim: Claim): Entry {
  const outcome = judge(trialOf(book, claim));
  const refusal =
    outcome instanceof Refusal
      ? outcome
      : outcome && new Refusal('limit_reached', 'This buyer has a share already.', { orderIds: [outcome.order.id] });
  return {
    conditions: conditionsOf(book),
    refusal: refusal && aboutTheItem.includes(refusal.code) ? undefined : refusal,
  };
}

/** Judges a buyer who asks for a pass by the claim's own rules, so a winner who starts over learns of the win. */
export const inspectEntry: Operation<Claim, Entry> = {
  fromCrowd: true,
  weight: weightOfClaim,
  needs: needsOfClaim,
  decide: inspect,
  lockFree: { isLikely: () => true, answer: inspect },
};
