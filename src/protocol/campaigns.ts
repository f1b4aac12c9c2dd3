import { z } from 'zod';
import { audienceRule, saleSettings, teamSettings } from './campaign-requests.js';
import { limits } from './limits.js';
import { pageOf, pageQuery } from './pages.js';
import { protection } from './protection.js';
import { amount, text, timestamp } from './values.js';
import { type ShownWave, shownWave, type WaveView, wave, wavesAs } from './waves.js';

const campaignKind = z.enum(['flash_sale', 'red_packet', 'group_buy', 'draw']);

const campaignStatus = z.enum(['draft', 'scheduled', 'live', 'paused', 'ended', 'voided']);

export const storefrontQuery = pageQuery.extend({ kind: campaignKind.optional(), status: campaignStatus.optional() });

export const campaignQuery = storefrontQuery.extend({
  q: text(limits.titleLength).optional().describe('A part of the title or the id, in any letter case.'),
});

const counts = z.object({
  sku: z.string(),
  stock: z.int().describe('The sum of the next four.'),
  unreleased: z.int().describe('Kept back for waves that have not started.'),
  available: z.int(),
  held: z.int(),
  sold: z.int(),
});

export const item = counts.extend({
  title: z.string().nullable(),
  imageUrl: z.string().nullable(),
  price: amount.describe("The item's own price, in minor units. A wave's price is in `wave.items`."),
  listPrice: amount.nullable(),
  perBuyerLimit: z.int().nullable(),
});

export const stockCounts = z.object({ items: z.array(counts) });

export const stockAnswer = z.object({
  items: z.array(
    counts.extend({
      adjusted: z
        .boolean()
        .describe(
          'True if the total that you sent was below the units that are held, sold, unreleased or kept for empty ' +
            'seats. The stock is then that sum.',
        ),
    }),
  ),
});

const shown = z.object({
  id: z.string(),
  status: campaignStatus.describe(
    'The first of these that applies: `draft`, `voided`, `ended`, `paused`, `scheduled`, `live`.',
  ),
  title: z.string(),
  description: z.string().nullable(),
  imageUrl: z.string().nullable(),
  checkoutUrl: z.string().nullable(),
  currency: z.string(),
  startsAt: timestamp,
  endsAt: timestamp,
  shopOnly: z.boolean(),
  protection: protection.nullable(),
  version: z.int().describe('It rises with edits, and not with sales. Send it as `If-Match`.'),
});

const shownOfSale = shown.extend({
  items: z.array(item),
  perBuyerLimit: saleSettings.perBuyerLimit,
  maxUnpaidHolds: saleSettings.maxUnpaidHolds,
  payWithinSeconds: saleSettings.payWithinSeconds,
  discount: saleSettings.discount,
  limitBy: z.array(z.string()),
  ...wavesAs(shownWave),
});

const shownOfOffer = shownOfSale.extend({ free: z.boolean(), offerWithinSeconds: z.int().nullable() });

const flashSale = shownOfOffer.extend({ kind: z.literal('flash_sale'), waitingList: z.boolean() });

const draw = shownOfOffer.extend({ kind: z.literal('draw'), drawAt: timestamp, publicSource: z.string().nullable() });

const anyGroupBuy = shownOfSale.extend({
  kind: z.literal('group_buy'),
  teamSize: z.int(),
  formWithinSeconds: z.int(),
  minTeamSize: teamSettings.minTeamSize,
  leaderDiscount: teamSettings.leaderDiscount,
});

const groupBuy = anyGroupBuy.extend({ onlyMembersJoin: z.boolean().describe('Only an audience may join a team.') });

const redPacket = shown.extend({
  kind: z.literal('red_packet'),
  total: amount,
  shares: z.int(),
  split: z.enum(['random', 'equal']),
  remainingAmount: amount,
  remainingShares: z.int(),
  bestLuckOrderId: z
    .string()
    .nullable()
    .describe('The order with the largest share. The earlier order wins a tie. Set once every share is taken.'),
});

const freshness = {
  serverTime: timestamp.describe("Run countdowns from this time, not from the buyer's clock."),
  stale: z.boolean().describe('True if the database is away and this is the last view that could be read.'),
};

const shownCampaign = z
  .discriminatedUnion('kind', [flashSale, redPacket, groupBuy, draw])
  .meta({ id: 'ShownCampaign' });

export const storefrontCampaign = z.discriminatedUnion('kind', [
  flashSale.extend(freshness),
  redPacket.extend(freshness),
  groupBuy.extend(freshness),
  draw.extend(freshness),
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

const ofShopsSale = { ...shopOnly, ...saleSettings, limitBy: shownOfSale.shape.limitBy, ...wavesAs(wave) };

const intake = z.enum(['direct', 'queued']);

export const campaign = z
  .discriminatedUnion('kind', [
    flashSale.extend({ ...ofShopsSale, intake }),
    redPacket.extend({
      ...shopOnly,
      senderId: z.string().nullable(),
      fundingReference: z.string().nullable(),
      minShare: amount,
      maxShare: amount,
      returnedAmount: amount.describe(
        'What was left when the packet ended or was voided, in minor units. It is refunded to the sender.',
      ),
    }),
    anyGroupBuy.extend({ ...ofShopsSale, ...teamSettings }),
    draw.extend({ ...ofShopsSale, intake }),
  ])
  .meta({ id: 'Campaign' });

const showWave = ({ audienceId, ...rest }: WaveView): ShownWave => ({ ...rest, membersOnly: audienceId !== null });

/** What anyone may see. The schema drops every other field. */
export function toShown(view: CampaignView): ShownCampaign {
  if (!('waves' in view)) return shownCampaign.parse(view);
  const { waves, wave, nextWave } = view;
  return shownCampaign.parse({
    ...view,
    waves: waves.map(showWave),
    wave: wave && showWave(wave),
    nextWave: nextWave && showWave(nextWave),
    onlyMembersJoin: 'memberAudienceId' in view && view.memberAudienceId !== null,
  });
}

/** The next moment at which the clock opens or closes a wave. */
export function nextTurnOf(view: CampaignView | ShownCampaign): number | undefined {
  const turn = 'waves' in view ? (view.wave?.endsAt ?? view.nextWave?.startsAt) : undefined;
  return turn === undefined ? undefined : Date.parse(turn);
}

/** The audience that alone may see the campaign, if its view is restricted. */
export const viewersOf = ({ audience }: CampaignView): string | undefined =>
  audience?.restricts.includes('view') ? audience.id : undefined;

export type CampaignKind = z.infer<typeof campaignKind>;
export type CampaignStatus = z.infer<typeof campaignStatus>;
export type CampaignQuery = z.output<typeof campaignQuery>;
export type CampaignView = z.infer<typeof campaign>;
export type ItemView = z.infer<typeof item>;
export type StockAnswer = z.infer<typeof stockAnswer>;
export type ShownCampaign = z.infer<typeof shownCampaign>;
