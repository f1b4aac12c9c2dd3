import { type RowOf, typed } from '../../database/table.js';
import type { RefundView } from '../../protocol/money.js';
import type { Book } from '../book.js';
import { defineLookup, defineRecord } from '../records/record-type.js';
import { toTimestamp, toTimestampOrNull } from '../timestamps.js';
import type { Order } from './order.js';

export const refunds = defineRecord(
  'onrush_refunds',
  {
    id: 'key',
    campaignId: 'key',
    orderId: 'key?',
    payeeId: 'key?',
    paymentReference: 'key?',
    channel: 'key?',
    amount: 'integer',
    currency: 'key',
    reason: typed<RefundView['reason']>('key'),
    state: typed<RefundView['state']>('key'),
    version: 'integer',
    reference: 'key?',
    createdAt: 'integer',
    completedAt: 'integer?',
  },
  { key: ['id'], campaign: 'campaignId', buyer: 'payeeId' },
);

export type Refund = RowOf<typeof refunds>;

export const refundById = defineLookup(refunds, { by: ['id'] });

export const refundsOfOrder = defineLookup(refunds, { index: 'by_order', by: ['orderId'], rest: ['paymentReference'] });

export const refundOfPayment = (book: Book, orderId: string, reference: string | null): Refund | undefined =>
  book.find(refundsOfOrder, { orderId }).find(({ paymentReference }) => paymentReference === reference);

export const refundView = (refund: Refund): RefundView => ({
  ...refund,
  createdAt: toTimestamp(refund.createdAt),
  completedAt: toTimestampOrNull(refund.completedAt),
});

/** Keeps an order's sums in step with its refunds. The caller moves its version. */
export function countRefunds(order: Order, { due, completed = 0 }: { due: number; completed?: number }): void {
  order.refundsDue = (order.refundsDue ?? 0) + due;
  order.refundsCompleted = (order.refundsCompleted ?? 0) + completed;
}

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
  book.add(refunds, refund);
  book.batch.announce('refund.due', refundView(refund));
}
