import { z } from 'zod';
import { limits } from './limits.js';
import { text, timestamp } from './values.js';

export const blockRequest = z.strictObject({
  reason: text(limits.titleLength).nullish().describe("For the shop's own staff. The buyer is never told."),
  cancelHolds: z.boolean().nullish().describe("Also cancels the buyer's unpaid orders, in every campaign."),
});

export const block = z
  .object({ buyerId: z.string(), reason: z.string().nullable(), createdAt: timestamp })
  .meta({ id: 'Block' });

export const blockAnswer = block.extend({ cancelledOrderIds: z.array(z.string()) });

export type BlockView = z.infer<typeof block>;
