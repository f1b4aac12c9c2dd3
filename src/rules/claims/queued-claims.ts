import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { availableOf } from '../campaigns/item.js';
import { type Operation, onlyReads } from '../command.js';
import { noCampaign } from '../decide.js';
import { askIfErased, isErased, isForgotten, ticketErased } from '../orders/erased-ticket.js';
import { type Order, orderById, orderView } from '../orders/order.js';
import { refuseIfLate, refuseTicket, timedOut } from '../orders/refuse-ticket.js';
import { isOfEarlierCampaign, type Ticket } from '../orders/ticket.js';
import { type Claim, trialOf } from './claim.js';
import { type ClaimOutcome, decideClaim, judge, needsOfClaim } from './claim-units.js';

export type QueuedClaim = Claim & {
  ticket: Ticket;
  /** Its turn would come only after its deadline. */
  outOfTime?: boolean;
};

const outcomeOfRow = (order: Order): ClaimOutcome =>
  order.refusal
    ? new Refusal(order.refusal.code, order.refusal.detail, order.refusal.particulars)
    : { order: orderView(order), replayed: false };

const wonAlready = (orderId: string): Refusal =>
  new Refusal('already_exists', 'An earlier claim with this Idempotency-Key has won.', { orderIds: [orderId] });

/** Judges the claim and leaves a row under the ticket's id either way, so a second delivery changes nothing. */
export const redeemTicket: Operation<QueuedClaim, ClaimOutcome> = {
  fromCrowd: true,

  needs(needs, claim) {
    needsOfClaim(needs, claim);
    askIfErased(needs, claim.ticket);
  },

  decide(book, claim) {
    if (book.campaign.draft || isOfEarlierCampaign(claim.ticket, book.campaign)) return noCampaign;
    if (isErased(book, claim.ticket) || isForgotten(book, claim.ticket)) return ticketErased;
    const row = book.find(orderById, claim.ticket)[0] ?? refuseIfLate(book, claim.ticket);
    if (row) return outcomeOfRow(row);
    const outcome = claim.outOfTime ? timedOut : decideClaim(book, claim);
    if (outcome instanceof Refusal || outcome.replayed) {
      const { item, quantity } = trialOf(book, claim);
      const refusal = outcome instanceof Refusal ? outcome : wonAlready(outcome.order.id);
      refuseTicket(book, claim.ticket, refusal, { sku: item?.sku ?? '', quantity });
    }
    return outcome;
  },
};

export type Judgement = { type: 'would_win' } | { type: 'answered'; outcome: ClaimOutcome };

function prejudge(book: Book, claim: Claim): Judgement {
  const outcome = judge(trialOf(book, claim));
  return outcome ? { type: 'answered', outcome } : { type: 'would_win' };
}

/** Gives a claim its final refusal or its replay, if it has one, and grants nothing. */
export const prejudgeClaim: Operation<Claim, Judgement> = {
  fromCrowd: true,
  needs: needsOfClaim,
  ...onlyReads(prejudge),
};

const count = (book: Book): Map<string, number> =>
  new Map([...book.items.values()].map((item) => [item.sku, availableOf(item)]));

/** The units that can be claimed, by SKU. */
export const countAvailable: Operation<undefined, Map<string, number>> = onlyReads(count);
