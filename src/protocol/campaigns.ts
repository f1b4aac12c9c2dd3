import { z } from 'zod';
import { audienceRule, saleSettings } from './campaign-requests.js';
import { pageOf, pageQuery } from './pages.js';
import { protection } from './protection.js';
import { amount, timestamp } from './values.js';

const campaignKind = z.enum(['flash_sale', 'red_packet', 'group_buy']);

const campaignStatus = z.enum(['scheduled', 'live', 'paused', 'ended', 'voided']);

export const campaignQuery = pageQuery.extend({ kind: campaignKind.optional(), status: campaignStatus.optional() });

const item = z.object({
  sku: z.string(),
  title: z.string().nullable(),
  price: amount,
  listPrice: amount.nullable(),
  stock: z.int(),
  available: z.int(),
  held: z.int(),
  sold: z.int(),
});

const shown = z.object({
  id: z.string(),
  status: campaignStatus,
  title: z.string(),
  description: z.string().nullable(),
  imageUrl: z.string().nullable(),
  checkoutUrl: z.string().nullable(),
  currency: z.string(),
  startsAt: timestamp,
  endsAt: timestamp,
  shopOnly: z.boolean(),
  protection: protection.nullable(),
  version: z.int(),
});

const shownOfSale = shown.extend({
  items: z.array(item),
  perBuyerLimit: saleSettings.perBuyerLimit,
  maxUnpaidHolds: saleSettings.maxUnpaidHolds,
  payWithinSeconds: saleSettings.payWithinSeconds,
  discount: saleSettings.discount,
});

const flashSale = shownOfSale.extend({ kind: z.literal('flash_sale') });

const groupBuy = shownOfSale.extend({ kind: z.literal('group_buy'), teamSize: z.int(), formWithinSeconds: z.int() });

const redPacket = shown.extend({
  kind: z.literal('red_packet'),
  total: amount,
  shares: z.int(),
  split: z.enum(['random', 'equal']),
  remainingAmount: amount,
  remainingShares: z.int(),
  bestLuckOrderId: z.string().nullable().describe('Set once every share is taken.'),
});

const freshness = {
  serverTime: timestamp,
  stale: z.boolean().describe('True if the database is away and this is the last view that could be read.'),
};

/** What anyone may see. Parsing a campaign with it drops every other field. */
export const shownCampaign = z
  .discriminatedUnion('kind', [flashSale, redPacket, groupBuy])
  .meta({ id: 'ShownCampaign' });

export const storefrontCampaign = z.discriminatedUnion('kind', [
  flashSale.extend(freshness),
  redPacket.extend(freshness),
  groupBuy.extend(freshness),
]);

export const storefrontPage = pageOf(shownCampaign).extend(freshness);

const shopOnly = {
  paused: z.boolean(),
  listed: z.boolean(),
  metadata: z.record(z.string(), z.unknown()).nullable(),
  audience: audienceRule.nullable(),
  createdAt: timestamp,
  voidedAt: timestamp.nullable(),
};

export const campaign = z
  .discriminatedUnion('kind', [
    flashSale.extend({ ...shopOnly, ...saleSettings, intake: z.enum(['direct', 'queued']) }),
    redPacket.extend({
      ...shopOnly,
      senderId: z.string().nullable(),
      fundingReference: z.string().nullable(),
      minShare: amount,
      maxShare: amount,
      returnedAmount: amount,
    }),
    groupBuy.extend({ ...shopOnly, ...saleSettings }),
  ])
  .meta({ id: 'Campaign' });

/** The audience that alone may see the campaign, if its view is restricted. */
export const viewersOf = ({ audience }: CampaignView): string | undefined =>
  audience?.restricts.includes('view') ? audience.id : undefined;

export type CampaignKind = z.infer<typeof campaignKind>;
export type CampaignStatus = z.infer<typeof campaignStatus>;
export type CampaignQuery = z.output<typeof campaignQuery>;
export type CampaignView = z.infer<typeof campaign>;
export type ItemView = z.infer<typeof item>;
export type ShownCampaign = z.infer<typeof shownCampaign>;
