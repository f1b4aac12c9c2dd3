import type { PayRequest, RefundReason } from '../../protocol/money.js';
import type { PayAnswer } from '../../protocol/orders.js';
import { Refusal } from '../../protocol/problems.js';
import { isRehearsal } from '../../protocol/rehearsals.js';
import type { Book } from '../book.js';
import { isOver } from '../campaigns/campaign.js';
import { announceIfSoldOut } from '../campaigns/campaign-view.js';
import { availableOf } from '../campaigns/item.js';
import { takesNoMoney } from '../campaigns/rehearsal.js';
import { hasFreeSeat } from '../group-buy/team.js';
import { seatsOf } from '../group-buy/team-changes.js';
import { kindOf } from '../kinds.js';
import { passesLimit } from '../sale/sale-rules.js';
import { type Order, orderView } from './order.js';
import { orderOperation, wrongState } from './order-operation.js';
import type { Payment } from './payment.js';
import { oweRefund, refundView } from './refund.js';
import { moveOrder } from './transitions.js';

export interface Money extends PayRequest {
  blockedChannels: readonly string[];
}

/** Refuses the call, finds the payment that it repeats, gives a reason to refund the money, or lets it go on. */
type PaymentRule = (book: Book, order: Order, money: Money) => Refusal | Payment | RefundReason | undefined;

const channelOf = (order: Order, money: Money): string | null => money.channel ?? order.channel;

const replay: PaymentRule = (book, order, money) => {
  const payment = book.payment(order.id, money.reference);
  return payment?.amount === money.amount ? payment : undefined;
};

const real: PaymentRule = (_, order) => (isRehearsal(order.campaignId) ? takesNoMoney : undefined);

const payable: PaymentRule = (book, order) =>
  kindOf(book.campaign).sellsItems ? undefined : wrongState(order, 'an order of a sale can be paid');

/** A refused ticket never had an amount, so any money for it is taken in and refunded. A repeat must name the same. */
const amount: PaymentRule = (book, order, money) => {
  const { amount } = order.state === 'refused' ? (book.payment(order.id, money.reference) ?? money) : order;
  return money.amount === amount
    ? undefined
    : new Refusal('amount_mismatch', `The order's amount is ${amount}.`, { amount });
};

const channel: PaymentRule = (_, order, money) => {
  const name = channelOf(order, money);
  return name !== null && money.blockedChannels.includes(name) ? 'channel_blocked' : undefined;
};

const state: PaymentRule = (book, order) => {
  if (order.reference !== null) return 'duplicate_payment';
  if (book.campaign.voidedAt !== null) return 'campaign_voided';
  if (order.state === 'refused') return 'order_refused';
  return order.state === 'cancelled' ? 'order_cancelled' : undefined;
};

// An expired order gave up its seat, its units and its allowance. Late money revives it if it can have all three back.

/** What was left at the end may have been sold elsewhere. Only a team that is still open can take more. */
const window: PaymentRule = ({ campaign, now }, order) =>
  order.state === 'expired' && order.teamId === null && isOver(campaign, now) ? 'late_payment' : undefined;

const team: PaymentRule = (book, order) => {
  const team = book.teams.get(order.teamId ?? '');
  if (order.state !== 'expired' || !team) return undefined;
  if (team.state === 'failed') return 'team_failed';
  const seated = seatsOf(book, team).some(({ buyerId }) => buyerId === order.buyerId);
  return team.state === 'open' && hasFreeSeat(team) && !seated ? undefined : 'late_payment';
};

const stock: PaymentRule = (book, order) =>
  order.state === 'expired' && availableOf(book.itemOf(order)) < order.quantity ? 'late_payment' : undefined;

const limit: PaymentRule = (book, order) => {
  if (order.state !== 'expired') return undefined;
  const { units } = kindOf(book.campaign).limits(book.campaign.terms);
  return passesLimit(units, book.ordersOfBuyer(order.buyerId), order.quantity) ? 'late_payment' : undefined;
};

const paymentRules: readonly PaymentRule[] = [
  real,
  replay,
  payable,
  amount,
  channel,
  state,
  window,
  team,
  stock,
  limit,
];

function record(book: Book, order: Order, money: Money, outcome: Payment['outcome']): Payment {
  const payment: Payment = {
    id: book.batch.newId(),
    campaignId: order.campaignId,
    orderId: order.id,
    buyerId: order.buyerId,
    reference: money.reference,
    channel: channelOf(order, money),
    amount: money.amount,
    currency: order.currency,
    outcome,
    paidAt: money.paidAt ?? book.now,
    createdAt: book.now,
  };
  book.keepPayment(payment);
  order.hasPayments = true;
  return payment;
}

function accept(book: Book, order: Order, money: Money): Payment {
  const payment = record(book, order, money, 'paid');
  const revives = order.state === 'expired';
  moveOrder(book, order, 'paid', { reference: payment.reference, paymentChannel: payment.channel, paidAt: book.now });
  kindOf(book.campaign).afterMove?.(book, order);
  if (revives) announceIfSoldOut(book, book.itemOf(order));
  return payment;
}

function giveBack(book: Book, order: Order, money: Money, reason: RefundReason): Payment {
  const payment = record(book, order, money, 'refund_due');
  const { orderId, buyerId: payeeId, reference: paymentReference, channel, amount } = payment;
  oweRefund(book, { orderId, payeeId, paymentReference, channel, amount, reason });
  return payment;
}

function answer(book: Book, order: Order, { outcome, reference }: Payment, replayed: boolean): PayAnswer {
  const refund = book.refundOfPayment(order.id, reference);
  return { outcome, replayed, order: orderView(order), refund: refund && refundView(refund) };
}

export const payOrder = orderOperation<Money, PayAnswer>({
  needs(needs, { request }, order) {
    if (!order || !needs.book) return;
    if (order.hasPayments) {
      needs.payment(order.id, request.reference);
      needs.refundsOfOrder(order.id);
    }
    const mayBeLate = order.state === 'expired' || (order.dueAt !== null && order.dueAt <= needs.book.now);
    if (mayBeLate && needs.outline?.limits.units) needs.unlapsedOrdersOfBuyer(order.buyerId);
  },

  decide(book, order, money) {
    for (const rule of paymentRules) {
      const verdict = rule(book, order, money);
      if (verdict === undefined) continue;
      if (verdict instanceof Refusal) return verdict;
      if (typeof verdict === 'string') return answer(book, order, giveBack(book, order, money, verdict), false);
      return answer(book, order, verdict, true);
    }
    return answer(book, order, accept(book, order, money), false);
  },
});
