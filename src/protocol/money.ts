import { z } from 'zod';
import { limits } from './limits.js';
import { pageQuery } from './pages.js';
import { amount, instant, metadata, name, opaque, orderId, text, timestamp } from './values.js';

export const payRequest = z.strictObject({
  reference: opaque.describe("The payment provider's id for this payment. One reference may cover several orders."),
  amount: amount.describe(
    "The order's own amount, before shipping or coupons. Any other is `amount_mismatch`, and nothing is recorded.",
  ),
  charged: amount
    .max(limits.price * limits.quantity)
    .nullish()
    .describe(
      'What the provider took for this order, after coupons and shipping. It may be more or less than `amount`, ' +
        'which is its default. Every refund is taken from it.',
    ),
  metadata: metadata.nullish().describe('Yours to use. It stays on the payment, which buyers cannot read.'),
  paidAt: instant
    .nullish()
    .describe(
      'When the provider took the money. By default, the time of this report. `paidFrom` and `paidTo` go by it. ' +
        'It does not decide whether the payment is late.',
    ),
  channel: opaque.nullish().describe("The claim's channel by default."),
});

export const refundRequest = z.strictObject({
  restock: z.boolean().describe('Puts the units of this refund back on sale. If false, they stay sold.'),
  quantity: z
    .int()
    .min(1)
    .max(limits.quantity)
    .nullish()
    .describe(
      'The units to take back. Without `amount`, it returns their part of what is left of the charge, rounded ' +
        'down. The last unit makes the sum exact.',
    ),
  amount: amount
    .min(1)
    .nullish()
    .describe('The money to return, in minor units. Without `quantity`, no units are taken back.'),
  note: text(limits.titleLength).nullish(),
});

export const payoutRequest = z.strictObject({
  reference: opaque.describe(
    'Your id for the payout. A repeat must give the same. Another means that the money went out twice: it ' +
      'answers `wrong_state`, with the first `reference`.',
  ),
});

const refundState = z.enum(['due', 'completed']);

export const payment = z
  .object({
    id: z.string(),
    campaignId: z.string(),
    orderId: z.string(),
    buyerId: z.string(),
    reference: z.string(),
    channel: z.string().nullable(),
    amount,
    charged: amount,
    metadata: z.record(z.string(), z.unknown()).optional(),
    currency: z.string(),
    outcome: z.enum(['paid', 'refund_due']).describe('What became of it when it was reported. It never changes.'),
    refundedAmount: amount.describe('The sum of its refunds, due or completed.'),
    refundState: refundState.optional().describe('If it has refunds: `due` while any of them is.'),
    paidAt: timestamp,
    createdAt: timestamp,
  })
  .meta({ id: 'Payment' });

export const refund = z
  .object({
    id: z.string(),
    campaignId: z.string(),
    orderId: z.string().nullable().describe("Null for a red packet's remainder."),
    payeeId: z.string().nullable().describe('Null for the remainder of a packet with no sender.'),
    paymentReference: z.string().nullable(),
    channel: z.string().nullable(),
    amount,
    quantity: z.int().describe('The units that it took back.'),
    note: z.string().nullable(),
    currency: z.string(),
    reason: z
      .enum([
        'requested',
        'late_payment',
        'order_cancelled',
        'order_refused',
        'duplicate_payment',
        'channel_blocked',
        'team_failed',
        'campaign_voided',
        'packet_remainder',
      ])
      .describe(
        'Why the money goes back.\n\n' +
          '- `requested`: the shop asked for it.\n' +
          "- `late_payment`: the hold had expired, and could not be revived. Its units, the buyer's allowance or " +
          'its seat had gone, or the sale had ended. A seat in an open team can still be revived after the end.\n' +
          '- `order_cancelled`: the order had been cancelled.\n' +
          '- `order_refused`: the queued claim had lost.\n' +
          '- `duplicate_payment`: the order was already paid, under another reference.\n' +
          "- `channel_blocked`: the payment's channel is blocked in the live settings.\n" +
          '- `team_failed`: the team did not form.\n' +
          '- `campaign_voided`: the campaign was voided.\n' +
          '- `packet_remainder`: a red packet ended with money left.',
      ),
    state: refundState,
    version: z.int(),
    reference: z.string().nullable().describe('Of the payout that completed it.'),
    createdAt: timestamp,
    completedAt: timestamp.nullable(),
  })
  .meta({ id: 'Refund' });

export const paymentQuery = pageQuery.extend({
  reference: opaque.optional(),
  orderId: orderId.optional(),
  buyerId: opaque.optional(),
  campaignId: name.optional(),
  channel: opaque.optional(),
  paidFrom: instant
    .optional()
    .describe('Only those whose `paidAt` is this or later. The list is then in order of `paidAt`.'),
  paidTo: instant
    .optional()
    .describe('Only those whose `paidAt` is before this. The list is then in order of `paidAt`.'),
});

export const refundQuery = pageQuery.extend({
  campaignId: name.optional(),
  state: refundState.optional(),
  payeeId: opaque.optional(),
  reference: opaque.optional().describe('Of the payout that completed it.'),
});

export type PayRequest = z.output<typeof payRequest>;
export type RefundRequest = z.output<typeof refundRequest>;
export type PaymentView = z.infer<typeof payment>;
export type PaymentQuery = z.output<typeof paymentQuery>;
export type RefundView = z.infer<typeof refund>;
export type RefundReason = RefundView['reason'];
export type RefundQuery = z.output<typeof refundQuery>;
