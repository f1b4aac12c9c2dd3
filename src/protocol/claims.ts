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
    .describe(
      "For the campaign's `limitBy`. Only the shop may give them here; a buyer's are in their token. Values are " +
        'compared byte for byte.',
    ),
  sku: opaque.nullish().describe('Needed only among several items.'),
  quantity: z.int().min(1).max(limits.quantity).nullish().describe('1 by default. Granted whole or not at all.'),
  teamId: opaque
    .nullish()
    .describe(
      'In a group buy: the team to join. Without it, the claim opens a team. The hold expires with the team at ' +
        'the latest.\n\n' +
        '- `limit_reached`: the buyer already has a seat in this team. With `perBuyerLimit` null, `orderIds` ' +
        'names that seat alone.\n' +
        '- `too_few_left`: too few units would be left for the empty seats, including those of a new team. Its ' +
        "`available` is the campaign's units, or for a buyer who joins, the most that they can have.",
    ),
  privateTeam: z
    .boolean()
    .nullish()
    .describe('Keeps a new team off the list of open teams, so only buyers who are given its id can join.'),
  expectedAmount: amount.nullish().describe('The claim is refused if it would cost anything else.'),
  channel: opaque.nullish(),
  metadata: metadata.nullish(),
});

/** For the API reference. */
export const claimDescription =
  'Answers 201 with a new order, 202 with a ticket if intake is queued, and 200 with what an earlier claim with the ' +
  'same `Idempotency-Key` got. A key belongs to one campaign and one buyer.\n\n' +
  'In a flash sale, the first row that applies gives the answer.\n\n' +
  '| Answer | When |\n' +
  '|---|---|\n' +
  '| 200, the earlier order | The buyer has won with this `Idempotency-Key` and this body |\n' +
  '| 422 `key_reused` | The buyer has won with this key and another body |\n' +
  "| 409 `limit_reached` | The claim would pass a limit. `orderIds` names the buyer's orders that count |\n" +
  '| 403 `forbidden` | The campaign is `shopOnly` |\n' +
  '| 409 `paused` | All claims are switched off in the live settings |\n' +
  '| 403 `not_eligible` | The buyer is blocked, or is outside the rollout or the audience |\n' +
  '| 403 `pass_required` | The campaign has `protection`, and the buyer has no valid pass |\n' +
  '| 403 `not_eligible` | An identity that `limitBy` names is missing |\n' +
  '| 409 `too_many_holds` | The buyer has reached `maxUnpaidHolds` |\n' +
  '| 409 `paused`, `not_started`, `ended` | The campaign is not live. A voided one answers `ended` |\n' +
  '| 409 `not_started`, `ended`; 403 `not_eligible` | No open wave has the item for this buyer |\n' +
  '| 400 `invalid_request`, 404 `not_found` | `sku` is missing among several items, or names none |\n' +
  '| 409 `sold_out`, `too_few_left` | Too few units are left, besides those that a waiting list needs |\n' +
  '| 409 `price_changed` | The amount is not `expectedAmount` |\n' +
  '| 201, a new order | Otherwise |';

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
  .meta({
    id: 'Quote',
    description:
      "A quote runs the claim's own rules, but holds nothing. The shop can get one for any buyer. Send its " +
      "`amount` as the claim's `expectedAmount` to be sure of the price. An item that is not on sale now is " +
      'quoted at its price in the next wave that has it.',
  });

export type ClaimRequest = z.output<typeof claimRequest>;
export type QuoteView = z.infer<typeof quote>;
