import { z } from 'zod';
import { entry } from './entries.js';
import { limits } from './limits.js';
import { payment, refund } from './money.js';
import { order } from './orders.js';
import { team } from './teams.js';
import { text, timestamp } from './values.js';

export const blockRequest = z.strictObject({
  reason: text(limits.titleLength).nullish().describe("For the shop's own staff. The buyer is never told."),
  cancelHolds: z
    .boolean()
    .nullish()
    .describe(
      "Also cancels the buyer's unpaid orders, in every campaign. The call first waits a second, until the " +
        'block holds on every process. The cancelled orders count towards `maxUnpaidHolds`. Without this, the ' +
        'orders can still be paid.',
    ),
});

export const block = z
  .object({ buyerId: z.string(), reason: z.string().nullable(), createdAt: timestamp })
  .meta({ id: 'Block' });

export const blockAnswer = block.extend({ cancelledOrderIds: z.array(z.string()) });

export const buyer = z
  .object({
    id: z.string(),
    block: block.nullable(),
    orders: z.array(order).describe('The newest first.'),
    payments: z.array(payment),
    refunds: z.array(refund),
    teams: z.array(team).describe('The teams in which the buyer has had a seat.'),
    entries: z.array(entry),
    sentPacketIds: z.array(z.string()).describe('The red packets that the buyer sent.'),
    audienceIds: z.array(z.string()).describe('The audiences that the buyer is in.'),
    waitingIn: z.array(z.string()).describe('The campaigns in whose waiting room the buyer has a place.'),
    more: z
      .boolean()
      .describe(
        `True if the buyer has over ${limits.pageSize} orders, entries or packets. Read the rest from a list or ` +
          'an export, such as `GET /v1/orders?buyerId=…`.',
      ),
  })
  .meta({ id: 'Buyer' });

export const erasure = z.object({
  orders: z.int().describe("How many of the buyer's orders now have a random buyer id."),
});

export type BuyerView = z.infer<typeof buyer>;
export type BlockView = z.infer<typeof block>;
