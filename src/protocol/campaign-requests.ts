import { z } from 'zod';
import { discount } from './discounts.js';
import { limits } from './limits.js';
import { protectionRequest } from './protection.js';
import { isRehearsal, rehearsalPrefix } from './rehearsals.js';
import {
  buyerId,
  currencyShape,
  instant,
  listOf,
  metadata,
  name,
  newSku,
  opaque,
  price,
  text,
  title,
  unitLimit,
  webUrl,
} from './values.js';
import { newWaves } from './waves.js';

const restrictions = ['view', 'join', 'discount'] as const;

export type Restriction = (typeof restrictions)[number];

export const audienceRule = z.strictObject({
  id: name.describe('Of an audience that exists.'),
  restricts: listOf(z.enum(restrictions), 0, restrictions.length)
    .default([...restrictions])
    .describe(
      'What only members get. All three by default.\n\n' +
        '- `view`: other buyers get `not_found` from the storefront, the socket, quotes, and the lists of teams ' +
        "and shares. The storefront's list leaves the campaign out. A member sends their token to see it.\n" +
        "- `join`: other buyers' claims answer `not_eligible`.\n" +
        '- `discount`: other buyers pay the full price.\n\n' +
        "With `view` but not `join`, an outsider who knows the campaign's id can still claim. Their order shows " +
        'its amount, but no refusal does.',
    ),
});

const seconds = z.int().min(1).max(limits.durationSeconds);

/** What every campaign has and an edit may change. */
export const commonSettings = {
  title,
  startsAt: instant.describe('Claims are taken from this time.'),
  endsAt: instant.describe('Claims are refused from this time. Holds can still be paid afterwards.'),
  description: text(limits.descriptionLength).nullable().describe("Shown in the storefront and on the buyer's page."),
  imageUrl: webUrl.nullable().describe("Shown in the storefront and on the buyer's page."),
  checkoutUrl: webUrl.nullable().describe("Where the buyer's page sends people to log in and to pay."),
  paused: z.boolean().describe('Refuses claims. Payments and refunds go on. False by default.'),
  listed: z
    .boolean()
    .describe(
      "Shows the campaign in the storefront's list. True by default, but not for a packet with a sender. An " +
        'unlisted campaign is still open to anyone who knows its id.',
    ),
  shopOnly: z
    .boolean()
    .describe('Buyers cannot claim for themselves. False by default, but true for a packet with a sender.'),
  metadata: metadata.nullable().describe('Any JSON object, for your own use. Buyers never see it.'),
  audience: audienceRule.nullable(),
  protection: protectionRequest
    .nullable()
    .describe('Passes, a captcha or a waiting room. Any kind of campaign may have them.'),
};

/** What flash sales and group buys have and an edit may change. */
export const saleSettings = {
  perBuyerLimit: unitLimit.describe(
    'The most held and paid units for one buyer, over all items and waves. 1 by default, and `null` lifts it. ' +
      'Lowering it takes no order away.',
  ),
  maxUnpaidHolds: unitLimit.describe(
    'A buyer with this many cancelled or expired holds cannot claim again. 3 by default, and `null` lifts it.',
  ),
  payWithinSeconds: seconds.describe("The time to pay, which sets an order's `expiresAt`. 900 by default."),
  paymentGraceSeconds: z
    .int()
    .min(0)
    .max(limits.durationSeconds)
    .describe(
      'A hold is released this long after `expiresAt`, so that a payment notice on its way still counts. 30 by ' +
        'default.',
    ),
  discount: discount.nullable(),
  limitBy: listOf(name, 0, limits.limitBy)
    .refine((names) => new Set(names).size === names.length, 'must not name an identity twice')
    .nullable()
    .describe(
      'Names of identities, such as `mobile`. Buyers who share a value share every limit, `maxUnpaidHolds` too. ' +
        'They may have only one seat in a team, and one entry. A claim that lacks one of the identities answers ' +
        '`not_eligible`. If you set this during a sale, earlier orders count only for their own buyer.',
    ),
};

/** What group buys have and an edit may change. */
export const teamSettings = {
  formWithinSeconds: seconds.describe(
    'The time that a team has to form. An edit applies to teams that open afterwards.',
  ),
  minTeamSize: z
    .int()
    .min(1)
    .max(limits.teamSize)
    .nullable()
    .describe('A team with this many paid members forms at its deadline. It may be 1.'),
  leaderDiscount: discount.nullable().describe('Replaces `discount` for the buyer who opens a team.'),
  memberAudienceId: name.nullable().describe('Only its members may join a team. Any buyer may open one.'),
};

const intake = z
  .enum(['direct', 'queued'])
  .describe(
    '`direct` by default. `queued` answers a claim with a ticket, and feeds the database from a queue. With ' +
      'no Redis, `queued` claims go direct.',
  );

const free = z
  .boolean()
  .describe(
    'For coupons and gifts. A win fires `order.held`, `order.paid` and `order.confirmed` together. Every ' +
      'price must be 0, also in a wave, an edit or an import. Money that is reported for such an order is ' +
      'refunded as `duplicate_payment`. False by default, and only a draft can change it.',
  );

const waitingList = z.boolean().describe('Buyers may wait in line for a sold-out item. False by default.');

const offerWithinSeconds = seconds
  .nullable()
  .describe('The time to pay for an order that an entry wins. `payWithinSeconds` by default.');

const drawAt = instant.describe(
  'Entries close at this time, and are then ranked. It lies between the start and the end. It can be edited ' +
    'until it has passed, and a time in the past means now. With a `publicSource`, it cannot be moved later ' +
    'once the draw is published.',
);

const publicSource = text(limits.titleLength)
  .nullable()
  .describe(
    "Names a future public number, such as a beacon's round. The draw then waits for that number. Only a " +
      'draft can change it.',
  );

/** What flash sales and draws have. */
const offerSettings = z.object({ intake, free, offerWithinSeconds }).partial().shape;

const itemSettings = z
  .strictObject({
    title: title.nullable(),
    imageUrl: webUrl.nullable(),
    price,
    listPrice: price.nullable().describe('The usual price, in minor units. It is only shown.'),
    perBuyerLimit: unitLimit.describe("Held and paid units of this item, on top of the campaign's limit."),
  })
  .partial();

const stock = z.int().min(0).max(limits.stock);

export const newItem = itemSettings.extend({ sku: newSku, price, stock });

export const itemEdit = itemSettings;

const listOfItems = <Entry extends z.ZodType<{ sku: string }>>(entry: Entry) =>
  listOf(entry, 1, limits.items).superRefine((list, context) => {
    const seen = new Set<string>();
    list.forEach(({ sku }, place) => {
      if (seen.has(sku))
        context.addIssue({ code: 'custom', path: [place, 'sku'], message: 'is used by an earlier item' });
      seen.add(sku);
    });
  });

const items = listOfItems(newItem);

export const itemEdits = z.strictObject({ items: listOfItems(itemEdit.extend({ sku: opaque })) });

export const stockTotals = z.strictObject({ items: listOfItems(z.strictObject({ sku: opaque, stock })) });

const draft = z
  .boolean()
  .describe(
    'A draft is hidden from buyers, who get 404, and nothing in it starts or ends. Every field but `id` and ' +
      '`kind` can be edited, and it can always be deleted. `false` publishes it. That cannot be undone, and is ' +
      "refused once `endsAt` has passed. In a draft, the shop's claim answers `not_started`, and a void answers " +
      '`wrong_state`.',
  );

const ownId = name.refine((id) => !isRehearsal(id), `must not start with ${rehearsalPrefix}, which marks a rehearsal`);

// The rules look the currency up, once they know that the request repeats no earlier one.
const newCommon = z
  .strictObject(commonSettings)
  .partial()
  .extend({
    id: ownId.optional().describe('Onrush makes one if you give none.'),
    title,
    currency: currencyShape,
    draft: draft.optional(),
  });

const newSale = newCommon.extend({
  startsAt: commonSettings.startsAt,
  endsAt: instant.describe('Claims are refused from this time. It must be in the future.'),
  items,
  waves: newWaves.optional(),
  ...z.object(saleSettings).partial().shape,
});

const share = price.min(1);

const packetPlan = {
  total: share.describe('The money to share out, in minor units.'),
  shares: z.int().min(1).max(limits.stock).describe('The number of shares.'),
  split: z.enum(['random', 'equal']).describe('`equal` shares differ by one minor unit at most.'),
  senderId: buyerId
    .nullish()
    .describe("The buyer who gets the remainder back. Without one, the remainder's refund has a null `payeeId`."),
  fundingReference: opaque.nullish().describe("The sender's payment, named in the refund of a remainder."),
  minShare: share
    .nullish()
    .describe(
      'The smallest share, in minor units. 1 by default. A packet that cannot be split within `minShare` and ' +
        '`maxShare` is refused.',
    ),
  maxShare: share.nullish().describe('The largest share, in minor units. `total` by default.'),
};

const teamSize = z
  .int()
  .min(2)
  .max(limits.teamSize)
  .describe('The seats in a team. The items together must have at least this much stock. Only a draft can change it.');

export const newCampaign = z.discriminatedUnion('kind', [
  newSale
    .extend({ kind: z.literal('flash_sale'), ...offerSettings, waitingList: waitingList.optional() })
    .meta({ title: 'Flash sale' }),
  newCommon.extend({ kind: z.literal('red_packet'), ...packetPlan }).meta({
    title: 'Red packet',
    description:
      'It needs an `id` or an `Idempotency-Key`. `startsAt` is now by default, or for a draft the time when it ' +
      'is published. `endsAt` is 24 hours after the start by default, and must be in the future. Only a draft ' +
      'can change the amounts, the split and the sender.',
  }),
  newSale
    .extend({
      kind: z.literal('group_buy'),
      teamSize,
      ...z.object(teamSettings).partial().shape,
      formWithinSeconds: teamSettings.formWithinSeconds,
    })
    .meta({ title: 'Group buy' }),
  newSale
    .extend({ kind: z.literal('draw'), ...offerSettings, drawAt, publicSource: publicSource.optional() })
    .meta({ title: 'Draw' }),
]);

/** What only a draft's edit may change. */
export const planned = { currency: currencyShape, items, teamSize, free, publicSource, ...packetPlan };

export const campaignEdit = z
  .strictObject({
    ...commonSettings,
    ...saleSettings,
    ...teamSettings,
    intake,
    waitingList,
    offerWithinSeconds,
    drawAt,
    waves: newWaves,
    draft,
    ...planned,
  })
  .partial();

export const deletionQuery = z.strictObject({
  withOrders: z
    .enum(['true', 'false'])
    .optional()
    .describe('`true` also deletes a campaign that has orders or funding.'),
});

export const stockChange = z.strictObject({
  sku: opaque,
  delta: z.int().min(-limits.stock).max(limits.stock).describe('The units to add. A negative number takes units away.'),
});

export const voidRequest = z.strictObject({ refundPaid: z.boolean().describe('Also refund every paid order.') });

export type NewCampaign = z.output<typeof newCampaign>;
export type NewItem = z.output<typeof newItem>;
export type CampaignEdit = z.output<typeof campaignEdit>;
export type ItemEdit = z.output<typeof itemEdit>;
export type ItemEdits = z.output<typeof itemEdits>;
export type StockTotals = z.output<typeof stockTotals>;
export type StockChange = z.output<typeof stockChange>;
export type AudienceRule = z.output<typeof audienceRule>;
