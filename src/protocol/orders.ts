import { z } from 'zod';
import { payment, refund } from './money.js';
import { pageQuery } from './pages.js';
import { amount, name, opaque, timestamp } from './values.js';

const orderState = z.enum(['held', 'paid', 'expired', 'cancelled', 'refunded', 'awarded', 'settled']);

export const order = z
  .object({
    id: z.string(),
    campaignId: z.string(),
    buyerId: z.string(),
    sku: z.string().nullable().describe("Null for a red packet's share."),
    quantity: z.int(),
    amount,
    currency: z.string(),
    state: orderState,
    version: z.int(),
    createdAt: timestamp,
    expiresAt: timestamp.nullable().describe('The time to pay by.'),
    teamId: z.string().nullable(),
    channel: z.string().optional(),
    metadata: z.record(z.string(), z.unknown()).optional(),
    reference: z.string().optional().describe('Of the payment that paid it, or of the payout that settled it.'),
    paidAt: timestamp.optional(),
    confirmedAt: timestamp.optional().describe('Set once it may be shipped.'),
    closedAt: timestamp.optional().describe('When it expired, or was cancelled, refunded or settled.'),
  })
  .meta({ id: 'Order' });

export const orderWithMoney = order.extend({
  payments: z.array(payment).optional().describe('For the shop alone.'),
  refunds: z.array(refund).optional().describe('For the shop alone.'),
});

export const orderQuery = pageQuery.extend({
  campaignId: name.optional(),
  buyerId: opaque.optional(),
  teamId: opaque.optional(),
  state: orderState.optional(),
});

export const payAnswer = z.object({
  outcome: payment.shape.outcome,
  replayed: z.boolean(),
  order,
  refund: refund.optional(),
});

export const refundedOrder = order.extend({ refund });

export type OrderState = z.infer<typeof orderState>;
export type OrderView = z.infer<typeof order>;
export type OrderWithMoney = z.infer<typeof orderWithMoney>;
export type OrderQuery = z.output<typeof orderQuery>;
export type PayAnswer = z.infer<typeof payAnswer>;
export type RefundedOrder = z.infer<typeof refundedOrder>;
