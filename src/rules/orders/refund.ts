import { type RowOf, typed } from '../../database/table.js';
import type { RefundView } from '../../protocol/money.js';
import { toTimestamp, toTimestampOrNull } from '../../protocol/time.js';
import type { Book } from '../book.js';
import { defineLookup, defineRecord } from '../records/record-type.js';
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
    quantity: 'integer',
    note: 'text?',
    /**
     * What its payment took, and how much of that earlier refunds had. A CHECK keeps the sum within the charge, and a unique
     * index lets only one refund start from each point. So the database would refuse an excess by itself.
     */
    charged: 'integer?',
    refundedBefore: 'integer',
    currency: 'key',
    reason: typed<RefundView['reason']>('key'),
    state: typed<RefundView['state']>('key'),
    version: 'integer',
    reference: 'key?',
    createdAt: 'integer',
    completedAt: 'integer?',
  },
  { key: ['id'], campaign: 'campaignId', buyer: 'payeeId', personal: ['note'] },
);

export type Refund = RowOf<typeof refunds>;

export const refundById = defineLookup(refunds, { by: ['id'] });

export const refundsOfOrder = defineLookup(refunds, {
  index: 'by_payment',
  by: ['orderId'],
  rest: ['paymentReference', 'refundedBefore'],
});

export const lastRefundOfPayment = (book: Book, orderId: string, reference: string | null): Refund | undefined =>
  book
    .find(refundsOfOrder, { orderId })
    .filter(({ paymentReference }) => paymentReference === reference)
    .sort((one, other) => other.refundedBefore - one.refundedBefore)[0];

export const refundView = ({ charged: _, refundedBefore: __, ...refund }: Refund): RefundView => ({
  ...refund,
  createdAt: toTimestamp(refund.createdAt),
  completedAt: toTimestampOrNull(refund.completedAt),
});

/** Keeps an order's sums in step with its refunds. The caller moves its version. */
export function countRefunds(order: Order, { due, completed = 0 }: { due: number; completed?: number }): void {
  order.refundsDue = (order.refundsDue ?? 0) + due;
  order.refundsCompleted = (order.refundsCompleted ?? 0) + completed;
}

type Debt = Pick<Refund, 'orderId' | 'payeeId' | 'paymentReference' | 'channel' | 'amount' | 'reason'> &
  Partial<Pick<Refund, 'quantity' | 'note' | 'charged' | 'refundedBefore'>>;

/** Nothing falls due for an amount of 0. */
export function oweRefund(book: Book, debt: Debt): Refund | undefined {
  if (debt.amount === 0) return undefined;
  const refund: Refund = {
    id: book.batch.newId(),
    campaignId: book.campaign.id,
    quantity: 0,
    note: null,
    charged: null,
    refundedBefore: 0,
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
  return refund;
}
