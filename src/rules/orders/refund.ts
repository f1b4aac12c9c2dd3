import type { RefundReason, RefundView } from '../../protocol/money.js';
import type { Book } from '../book.js';
import { toTimestamp, toTimestampOrNull } from '../timestamps.js';
import type { Order } from './order.js';
import { moveOrder } from './transitions.js';

export interface Refund extends Omit<RefundView, 'createdAt' | 'completedAt'> {
  createdAt: number;
  completedAt: number | null;
}

export const refundView = (refund: Refund): RefundView => ({
  ...refund,
  createdAt: toTimestamp(refund.createdAt),
  completedAt: toTimestampOrNull(refund.completedAt),
});

type Debt = Pick<Refund, 'orderId' | 'payeeId' | 'paymentReference' | 'channel' | 'amount' | 'reason'>;

export function oweRefund(book: Book, debt: Debt): void {
  const refund: Refund = {
    id: book.batch.newId(),
    campaignId: book.campaign.id,
    ...debt,
    currency: book.campaign.terms.currency,
    state: 'due',
    version: 1,
    reference: null,
    createdAt: book.now,
    completedAt: null,
  };
  book.keepRefund(refund);
  book.batch.announce('refund.due', refundView(refund));
}

export function refundPaidOrder(book: Book, order: Order, reason: RefundReason, restocked: boolean): void {
  moveOrder(book, order, 'refunded', { restocked });
  oweRefund(book, {
    orderId: order.id,
    payeeId: order.buyerId,
    paymentReference: order.reference,
    channel: order.paymentChannel,
    amount: order.amount,
    reason,
  });
}
