import { z } from 'zod';
import { limits } from './limits.js';
import { order } from './orders.js';
import { code, particulars } from './problems.js';
import { amount, buyerId, listOf, metadata, name, opaque } from './values.js';

export const claimRequest = z.strictObject({
  buyerId: buyerId
    .nullish()
    .describe('Required of the shop, which acts for this buyer. A buyer is named by their token.'),
  identities: z
    .record(name, buyerId)
    .refine((all) => Object.keys(all).length <= limits.identities, `must have ${limits.identities} names at most`)
    .nullish()
    .describe("For the campaign's `limitBy`. Only the shop may give them here; a buyer's are in their token."),
  sku: opaque.nullish().describe('Needed only among several items.'),
  quantity: z.int().min(1).max(limits.quantity).nullish().describe('1 by default. Granted whole or not at all.'),
  teamId: opaque.nullish().describe('In a group buy: the team to join. Without it, the claim opens a team.'),
  privateTeam: z.boolean().nullish().describe('Keeps a new team off the list.'),
  expectedAmount: amount.nullish().describe('The claim is refused if it would cost anything else.'),
  channel: opaque.nullish(),
  metadata: metadata.nullish(),
});

export const bulkClaimRequest = z.strictObject({
  claims: listOf(claimRequest.extend({ buyerId, idempotencyKey: opaque.nullish() }), 0, limits.bulkClaims),
});

export const bulkClaimAnswer = z.object({
  results: z
    .array(z.union([z.object({ order }), particulars.extend({ code, detail: z.string() })]))
    .describe('One for each claim, in the same order.'),
});

export const quote = z
  .object({
    originalAmount: amount,
    discount: amount,
    amount,
    eligible: z.boolean().describe('Whether this claim would be granted now.'),
    code: code.optional().describe('If not, the refusal that it would get.'),
    nextWaveAt: particulars.shape.nextWaveAt,
  })
  .meta({ id: 'Quote' });

export type ClaimRequest = z.output<typeof claimRequest>;
export type QuoteView = z.infer<typeof quote>;
