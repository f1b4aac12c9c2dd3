import { z } from 'zod';
import { payment, refund } from './money.js';
import { pageQuery } from './pages.js';
import { code } from './problems.js';
import { amount, name, opaque, timestamp } from './values.js';

const orderState = z.enum(['held', 'paid', 'expired', 'cancelled', 'refunded', 'awarded', 'settled', 'refused']);

export const order = z
  .object({
    id: z.string(),
    campaignId: z.string(),
    buyerId: z.string(),
    sku: z.string().nullable().describe("Null for a red packet's share, and for a ticket that was never judged."),
    quantity: z.int(),
    amount,
    currency: z.string(),
    state: orderState,
    version: z.int().describe('It rises with each change, also of `refundsDue` or `refundsCompleted`.'),
    createdAt: timestamp,
    expiresAt: timestamp.nullable().describe('The time to pay by.'),
    teamId: z.string().nullable(),
    waveId: z.string().optional().describe('If its campaign has waves.'),
    channel: z.string().optional(),
    metadata: z.record(z.string(), z.unknown()).optional(),
    reference: z.string().optional().describe('Of the payment that paid it, or of the payout that settled it.'),
    paidAt: timestamp.optional().describe("When Onrush recorded the payment. The provider's time is on the payment."),
    confirmedAt: timestamp.optional().describe('Set once it may be shipped.'),
    closedAt: timestamp.optional().describe('When it expired, or was cancelled, refunded or settled.'),
    expiredAt: timestamp.optional().describe('When it had expired, if late money then paid for it.'),
    charged: amount.optional().describe('What its payment took. Set once it is paid.'),
    refundedQuantity: z.int().optional().describe('The units that refunds have taken back. Set once it is paid.'),
    refundedAmount: amount.optional().describe('Of `charged`, due or completed. Set once it is paid.'),
    refundsDue: z
      .int()
      .optional()
      .describe(
        'The sum of its refunds that are due: the buyer still waits for this money. An order in any state may ' +
          'have it. Absent when 0.',
      ),
    refundsCompleted: z.int().optional().describe('The sum of its completed refunds. Absent when 0.'),
    code: code
      .optional()
      .describe(
        'Why a ticket was refused. A ticket is judged when its turn comes. So a pause, a block or the end of the ' +
          'sale refuses it too, and it buys in the wave that is open then.\n\n' +
          '- `busy`: its turn did not come by `decideBy`. Claim again.\n' +
          '- `cancelled`: it was cancelled in the queue. This does not count towards `maxUnpaidHolds`.\n' +
          '- `limit_reached`, `already_exists`: the buyer or the key had won already.\n\n' +
          'A refused ticket has an `amount` of 0, and uses up neither stock nor its key. If its message was lost, ' +
          'it is stored and announced when it is first read.',
      ),
    detail: z.string().optional().describe('The same, for people.'),
    orderIds: z.array(z.string()).optional().describe('Of a refused ticket: what the buyer has won already.'),
    nextWaveAt: timestamp.optional().describe('Of a refused ticket: when the item is next on sale.'),
  })
  .meta({ id: 'Order' });

export const ticket = z
  .object({
    id: z.string().describe('The id of the order that it will become.'),
    campaignId: z.string(),
    buyerId: z.string(),
    state: z.literal('queued'),
    createdAt: timestamp,
    decideBy: timestamp.describe('By this time it is `held` or `refused`.'),
  })
  .meta({
    id: 'Ticket',
    description:
      'A claim that waits in the queue. It is not a win. Read `GET /v1/orders/{id}` until it is `held` or ' +
      '`refused`, which takes 60 seconds at most. Until then it is in no list, and paying it answers ' +
      "`wrong_state`. The order keeps the ticket's id and `createdAt`. Its time to pay starts at the decision.\n\n" +
      "Bulk claims never get tickets. Nor does a claim whose buyer id would make the ticket's id longer than " +
      '255 characters. That takes a buyer id of over 117 bytes.',
  });

export const orderWithMoney = order.extend({
  payments: z.array(payment).optional().describe('For the shop alone.'),
  refunds: z.array(refund).optional().describe('For the shop alone.'),
});

export const orderQuery = pageQuery.extend({
  campaignId: name.optional(),
  buyerId: opaque.optional(),
  teamId: opaque.optional(),
  sku: opaque.optional(),
  state: orderState.optional(),
});

export const payAnswer = z.object({
  outcome: payment.shape.outcome,
  replayed: z.boolean(),
  order,
  refund: refund.optional().describe('Its latest, if it has one. A charge of 0 has none.'),
});

export const refundedOrder = order.extend({ refund: refund.optional().describe('Absent if no money goes back.') });

export type OrderState = z.infer<typeof orderState>;
export type OrderView = z.infer<typeof order>;
export type TicketView = z.infer<typeof ticket>;
export type OrderWithMoney = z.infer<typeof orderWithMoney>;
export type OrderQuery = z.output<typeof orderQuery>;
export type PayAnswer = z.infer<typeof payAnswer>;
export type RefundedOrder = z.infer<typeof refundedOrder>;
