import { type RowOf, typed } from '../../database/table.js';
import type { PaymentView, PayRequest, RefundReason } from '../../protocol/money.js';
import type { Refusal } from '../../protocol/problems.js';
import { toTimestamp } from '../../protocol/time.js';
import type { Metadata } from '../../protocol/values.js';
import type { Book } from '../book.js';
import { defineLookup, defineRecord } from '../records/record-type.js';
import { chargeOf, type Order } from './order.js';
import type { Refund } from './refund.js';

export const payments = defineRecord(
  'onrush_payments',
  {
    id: 'key',
    campaignId: 'key',
    orderId: 'key',
    buyerId: 'key',
    reference: 'key',
    channel: 'key?',
    amount: 'integer',
    /** What the provider took, if that is not the amount. */
    charged: 'integer?',
    metadata: typed<Metadata | null>('json'),
    currency: 'key',
    outcome: typed<PaymentView['outcome']>('key'),
    paidAt: 'integer',
    createdAt: 'integer',
  },
  { key: ['id'], campaign: 'campaignId', buyer: 'buyerId', personal: ['metadata'] },
);

export type Payment = RowOf<typeof payments>;

export const paymentById = defineLookup(payments, { by: ['id'] });

export const paymentsOfOrder = defineLookup(payments, { index: 'by_order', by: ['orderId'], rest: ['reference'] });

export const paymentByReference = defineLookup(payments, { index: 'by_order', by: ['orderId', 'reference'] });

export interface Money extends PayRequest {
  blockedChannels: readonly string[];
}

/** Refuses the call, finds the payment that it repeats, gives a reason to refund the money, or lets it go on. */
export type PaymentRule = (book: Book, order: Order, money: Money) => Refusal | Payment | RefundReason | undefined;

export const channelOf = (order: Order, money: Money): string | null => money.channel ?? order.channel;

/** `refunds` are those of its order. */
export function paymentView(payment: Payment, refunds: Refund[] = []): PaymentView {
  const own = refunds.filter(({ paymentReference }) => paymentReference === payment.reference);
  return {
    ...payment,
    charged: chargeOf(payment),
    metadata: payment.metadata ?? undefined,
    refundedAmount: own.reduce((sum, { amount }) => sum + amount, 0),
    refundState: (own.find(({ state }) => state === 'due') ?? own[0])?.state,
    paidAt: toTimestamp(payment.paidAt),
    createdAt: toTimestamp(payment.createdAt),
  };
}
