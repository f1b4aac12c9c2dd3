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
    .describe('What only members get.'),
});

const seconds = z.int().min(1).max(limits.durationSeconds);

/** What every campaign has and an edit may change. */
export const commonSettings = {
  title,
  startsAt: instant,
  endsAt: instant,
  description: text(limits.descriptionLength).nullable(),
  imageUrl: webUrl.nullable(),
  checkoutUrl: webUrl.nullable().describe('Where a winner goes to pay.'),
  paused: z.boolean(),
  listed: z.boolean().describe("Shown in the storefront's list. True by default, but not for a packet with a sender."),
  shopOnly: z.boolean().describe('Buyers cannot claim for themselves. True by default for a packet with a sender.'),
  metadata: metadata.nullable(),
  audience: audienceRule.nullable(),
  protection: protectionRequest.nullable(),
};

/** What flash sales and group buys have and an edit may change. */
export const saleSettings = {
  perBuyerLimit: unitLimit.describe('Held and paid units. 1 by default.'),
  maxUnpaidHolds: unitLimit.describe('Cancelled or lapsed holds. 3 by default.'),
  payWithinSeconds: seconds.describe('900 by default.'),
  paymentGraceSeconds: z.int().min(0).max(limits.durationSeconds).describe('30 by default.'),
  discount: discount.nullable(),
  limitBy: listOf(name, 0, limits.limitBy)
    .refine((names) => new Set(names).size === names.length, 'must not name an identity twice')
    .nullable()
    .describe('Names of identities, such as `phone`. Every limit counts over all buyers who share a value.'),
};

/** What group buys have and an edit may change. */
export const teamSettings = {
  formWithinSeconds: seconds,
  minTeamSize: z
    .int()
    .min(1)
    .max(limits.teamSize)
    .nullable()
    .describe('A team with this many paid members forms at its deadline.'),
  leaderDiscount: discount.nullable().describe('Replaces `discount` for the buyer who opens a team.'),
  memberAudienceId: name.nullable().describe('Only its members may join a team. Any buyer may open one.'),
};

const intake = z.enum(['direct', 'queued']).describe('`direct` by default. With no Redis, `queued` claims go direct.');

const free = z.boolean().describe('For coupons and gifts: every price is 0, and a win is paid and confirmed at once.');

const waitingList = z.boolean().describe('Buyers may wait in line for a sold-out item.');

const offerWithinSeconds = seconds
  .nullable()
  .describe('The time to pay for an order that an entry wins. `payWithinSeconds` by default.');

const drawAt = instant.describe('Entries close then, and are ranked. It lies between the start and the end.');

const publicSource = text(limits.titleLength)
  .nullable()
  .describe("Names a future public number, such as a beacon's round. The draw then waits for that number.");

/** What flash sales and draws have. */
const offerSettings = z.object({ intake, free, offerWithinSeconds }).partial().shape;

const itemSettings = z
  .strictObject({
    title: title.nullable(),
    imageUrl: webUrl.nullable(),
    price,
    listPrice: price.nullable(),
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
  .describe('A draft is hidden from buyers, and all of it can be edited. `false` publishes it, for good.');

const ownId = name.refine((id) => !isRehearsal(id), `must not start with ${rehearsalPrefix}, which marks a rehearsal`);

// The rules look the currency up, once they know that the request repeats no earlier one.
const newCommon = z
  .strictObject(commonSettings)
  .partial()
  .extend({ id: ownId.optional(), title, currency: currencyShape, draft: draft.optional() });

const newSale = newCommon.extend({
  startsAt: instant,
  endsAt: instant.describe('In the future.'),
  items,
  waves: newWaves.optional(),
  ...z.object(saleSettings).partial().shape,
});

const share = price.min(1);

const packetPlan = {
  total: share,
  shares: z.int().min(1).max(limits.stock),
  split: z.enum(['random', 'equal']),
  senderId: buyerId.nullish(),
  fundingReference: opaque.nullish().describe("The sender's payment, named in the refund of a remainder."),
  minShare: share.nullish(),
  maxShare: share.nullish(),
};

const teamSize = z.int().min(2).max(limits.teamSize).describe('The items together must have at least this much stock.');

export const newCampaign = z.discriminatedUnion('kind', [
  newSale
    .extend({ kind: z.literal('flash_sale'), ...offerSettings, waitingList: waitingList.optional() })
    .meta({ title: 'Flash sale' }),
  newCommon.extend({ kind: z.literal('red_packet'), ...packetPlan }).meta({ title: 'Red packet' }),
  newSale
    .extend({
      kind: z.literal('group_buy'),
      teamSize,
      ...z.object(teamSettings).partial().shape,
      formWithinSeconds: seconds,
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

export const stockChange = z.strictObject({ sku: opaque, delta: z.int().min(-limits.stock).max(limits.stock) });

export const voidRequest = z.strictObject({ refundPaid: z.boolean().describe('Also refund every paid order.') });

export type NewCampaign = z.output<typeof newCampaign>;
export type NewItem = z.output<typeof newItem>;
export type CampaignEdit = z.output<typeof campaignEdit>;
export type ItemEdit = z.output<typeof itemEdit>;
export type ItemEdits = z.output<typeof itemEdits>;
export type StockTotals = z.output<typeof stockTotals>;
export type StockChange = z.output<typeof stockChange>;
export type AudienceRule = z.output<typeof audienceRule>;
