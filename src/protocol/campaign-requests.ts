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
  webUrl,
} from './values.js';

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
  perBuyerLimit: z.int().min(1).max(limits.quantity).nullable().describe('Held and paid units. 1 by default.'),
  maxUnpaidHolds: z.int().min(1).max(limits.quantity).nullable().describe('Cancelled or lapsed holds. 3 by default.'),
  payWithinSeconds: seconds.describe('900 by default.'),
  paymentGraceSeconds: z.int().min(0).max(limits.durationSeconds).describe('30 by default.'),
  discount: discount.nullable(),
};

const intake = z.enum(['direct', 'queued']).describe('`direct` by default. With no Redis, `queued` claims go direct.');

const itemSettings = { title: title.nullable(), price, listPrice: price.nullable() };

export const newItem = z
  .strictObject({ sku: newSku, ...itemSettings, stock: z.int().min(0).max(limits.stock) })
  .partial({ title: true, listPrice: true });

export const itemEdit = z.strictObject(itemSettings).partial();

const items = listOf(newItem, 1, limits.items).superRefine((list, context) => {
  const seen = new Set<string>();
  list.forEach(({ sku }, place) => {
    if (seen.has(sku))
      context.addIssue({ code: 'custom', path: [place, 'sku'], message: 'is used by an earlier item' });
    seen.add(sku);
  });
});

const ownId = name.refine((id) => !isRehearsal(id), `must not start with ${rehearsalPrefix}, which marks a rehearsal`);

// The rules look the currency up, once they know that the request repeats no earlier one.
const newCommon = z
  .strictObject(commonSettings)
  .partial()
  .extend({ id: ownId.optional(), title, currency: currencyShape });

const newSale = newCommon.extend({
  startsAt: instant,
  endsAt: instant.describe('In the future.'),
  items,
  ...z.object(saleSettings).partial().shape,
});

const share = price.min(1);

export const newCampaign = z.discriminatedUnion('kind', [
  newSale.extend({ kind: z.literal('flash_sale'), intake: intake.optional() }).meta({ title: 'Flash sale' }),
  newCommon
    .extend({
      kind: z.literal('red_packet'),
      total: share,
      shares: z.int().min(1).max(limits.stock),
      split: z.enum(['random', 'equal']),
      senderId: buyerId.nullish(),
      fundingReference: opaque.nullish().describe("The sender's payment, named in the refund of a remainder."),
      minShare: share.nullish(),
      maxShare: share.nullish(),
    })
    .meta({ title: 'Red packet' }),
  newSale
    .extend({
      kind: z.literal('group_buy'),
      teamSize: z.int().min(2).max(limits.teamSize).describe('The items together must have at least this much stock.'),
      formWithinSeconds: seconds,
    })
    .meta({ title: 'Group buy' }),
]);

export const campaignEdit = z
  .strictObject({ ...commonSettings, ...saleSettings, intake, formWithinSeconds: seconds })
  .partial();

export const stockChange = z.strictObject({ sku: opaque, delta: z.int().min(-limits.stock).max(limits.stock) });

export const voidRequest = z.strictObject({ refundPaid: z.boolean().describe('Also refund every paid order.') });

export type NewCampaign = z.output<typeof newCampaign>;
export type NewItem = z.output<typeof newItem>;
export type CampaignEdit = z.output<typeof campaignEdit>;
export type ItemEdit = z.output<typeof itemEdit>;
export type StockChange = z.output<typeof stockChange>;
export type AudienceRule = z.output<typeof audienceRule>;
