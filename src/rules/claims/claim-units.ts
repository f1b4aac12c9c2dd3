import type { OrderView } from '../../protocol/orders.js';
import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { statusOf } from '../campaigns/campaign.js';
import { announceIfSoldOut } from '../campaigns/campaign-view.js';
import { type Outline, teamWeight } from '../campaigns/outline.js';
import type { Needs, Operation } from '../command.js';
import { kindOf } from '../kinds.js';
import { orderView } from '../orders/order.js';
import { type Claim, type Offer, type Trial, trialOf } from './claim.js';

export type ClaimOutcome = { order: OrderView; replayed: boolean } | Refusal;

export function needsOfClaim(needs: Needs, { buyerId, idempotencyKey, quotedKey, request, ticket }: Claim): void {
  const { outline } = needs;
  // The usual sale is a good guess for a campaign that has not been seen yet.
  const { units, unpaidHolds, seats } = outline?.limits ?? { units: 1, unpaidHolds: 1 };
  if (seats && request.teamId != null) needs.team(request.teamId);
  if (outline?.audienceId !== undefined) needs.membership(outline.audienceId, buyerId);
  if (ticket) needs.order(ticket.id);
  if (units !== null && unpaidHolds !== null) {
    needs.ordersOfBuyer(buyerId);
    return;
  }
  // With either limit lifted a buyer may have any number of orders, so only those that matter are loaded.
  if (units !== null) needs.unlapsedOrdersOfBuyer(buyerId);
  if (unpaidHolds !== null) needs.lapsedOrdersOfBuyer(buyerId, unpaidHolds);
  if (idempotencyKey !== null) needs.orderWithKey(buyerId, idempotencyKey);
  if (quotedKey) needs.orderWithKey(buyerId, quotedKey);
}

export const teamOfClaim = ({ request }: Claim): string | null | undefined => request.teamId;

/** Runs the kind's rules. Gives nothing if the claim is to be granted. */
export function judge(trial: Trial): ClaimOutcome | undefined {
  for (const rule of kindOf(trial.book.campaign).claimRules) {
    const verdict = rule(trial);
    if (verdict) return verdict instanceof Refusal ? verdict : { order: orderView(verdict), replayed: true };
  }
  return undefined;
}

export function decideClaim(book: Book, claim: Claim): ClaimOutcome {
  const trial = trialOf(book, claim);
  const outcome = judge(trial);
  if (outcome) return outcome;
  const offer = trial as Offer;
  const order = kindOf(book.campaign).grant(offer);
  announceIfSoldOut(book, offer.item);
  return { order, replayed: false };
}

const answerLockFree = (book: Book, claim: Claim): ClaimOutcome | undefined => judge(trialOf(book, claim));

export function looksHopeless(outline: Outline | undefined, claim: Claim, now: number): boolean {
  if (!claim.claimsEnabled || !claim.inRollout) return true;
  if (!outline) return false;
  if (outline.needsPass && !claim.hasPass) return true;
  const { sku, teamId } = claim.request;
  if (outline.soldOut || (sku != null && outline.soldOutSkus?.has(sku))) return true;
  return teamId == null && statusOf(outline, now) !== 'live';
}

export const claimUnits: Operation<Claim, ClaimOutcome> = {
  fromCrowd: true,
  team: teamOfClaim,
  needs: needsOfClaim,
  decide: decideClaim,
  lockFree: { isLikely: looksHopeless, answer: answerLockFree },
};

/** One command for them all, so that they are decided in the order given. */
export const claimInBulk: Operation<Claim[], ClaimOutcome[]> = {
  fromCrowd: true,
  // Capped, as the call is within its limits and must not find every backlog too small for it.
  weight(claims, outline) {
    const teams = new Set(claims.flatMap((claim) => teamOfClaim(claim) ?? []));
    return Math.min(10_000, claims.length + teams.size * teamWeight(outline) || 1);
  },
  needs(needs, claims) {
    for (const claim of claims) needsOfClaim(needs, claim);
  },
  decide: (book, claims) => claims.map((claim) => decideClaim(book, claim)),
  lockFree: {
    isLikely: (outline, claims, now) => claims.every((claim) => looksHopeless(outline, claim, now)),
    answer(book, claims) {
      const outcomes = claims.map((claim) => answerLockFree(book, claim));
      return outcomes.every((outcome) => outcome !== undefined) ? outcomes : undefined;
    },
  },
};
