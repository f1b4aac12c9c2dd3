// Small stocks, few buyers and short deadlines, so that limits are met all the time.

import type { CampaignEdit, NewCampaign, NewItem } from '../../../src/protocol/campaign-requests.js';
import type { Discount } from '../../../src/protocol/discounts.js';
import type { Random } from '../../support/random.js';
import type { Command } from '../command.js';
import type { Campaign } from '../model/records.js';

/** The last is never made. */
export const audienceIds = ['regulars', 'staff', 'nobody'];

export const skus = ['a', 'A', 'b', '鞋'];

export const largestTeam = 4;

const price = (random: Random): number => random.pick([0, 1, 2, 99, 100, 101, 999, 100_000_000_000]);

/** Mostly small, as a discount that takes a whole price is refused. */
const reduction = (random: Random): number => (random.percent(60) ? 1 : price(random));

const newItem = (random: Random, sku: string): NewItem => ({
  sku,
  price: price(random),
  stock: random.between(0, random.pick([4, 15, 30, 30])),
});

const discount = (random: Random): Discount | null =>
  random.pick<Discount | null>([
    null,
    { type: 'amount_off', amount: reduction(random) },
    { type: 'threshold_off', threshold: price(random), amount: reduction(random) },
    { type: 'percent_off', percent: random.between(0, 100) },
    { type: 'fixed_price', price: price(random) },
  ]);

const restrictions = (random: Random) => ({
  paused: random.percent(25),
  shopOnly: random.percent(30),
  protection: random.percent(50) ? { captcha: 'none' as const, pass: true, waitingRoom: null } : null,
  audience: random.percent(70)
    ? {
        id: random.pick(audienceIds),
        restricts: (['view', 'join', 'discount'] as const).filter(() => random.percent(50)),
      }
    : null,
});

const saleSettings = (random: Random) => ({
  perBuyerLimit: random.pick([1, 2, 3, 5, null, null]),
  maxUnpaidHolds: random.pick([1, 2, 4, null, null]),
  payWithinSeconds: random.pick([1, 1, 3, 10, 60]),
  paymentGraceSeconds: random.pick([0, 1, 10]),
  discount: discount(random),
});

const formWithinSeconds = (random: Random): number => random.pick([3, 10, 30, 120, 120]);

const schedule = (random: Random, now: number) => ({
  startsAt: now + random.pick([-60_000, -1000, 0, 0, 0, 2000]),
  endsAt: now + 1000 * random.pick([0, 10, 30, 60, 60, 120, 120, 300]),
});

function newCampaign(random: Random, now: number): NewCampaign {
  const common = { title: 'First', currency: 'CNY', ...random.someOf(20, restrictions(random)) };
  const kind = random.weighted({ flash_sale: 2, group_buy: 3, red_packet: 2 });
  if (kind === 'red_packet') {
    const shares = random.between(1, 10);
    const total = Math.max(1, shares * random.pick([1, 2, 3, 100, 1_000_000]) + random.between(-1, shares));
    const mean = Math.ceil(total / shares);
    const bounds = { minShare: random.between(1, mean), maxShare: random.between(mean, 2 * mean) };
    const optional = { ...schedule(random, now), ...bounds, senderId: 'sender', fundingReference: 'funding' };
    const split = random.pick(['random', 'random', 'equal'] as const);
    return { ...common, kind, total, shares, split, ...random.someOf(50, optional) };
  }
  const items = skus.slice(0, random.pick([1, 1, 2, 3])).map((sku) => newItem(random, sku));
  const sale = { ...common, ...schedule(random, now), items, ...random.someOf(85, saleSettings(random)) };
  if (kind === 'flash_sale') return { ...sale, kind };
  return { ...sale, kind, teamSize: random.between(2, largestTeam), formWithinSeconds: formWithinSeconds(random) };
}

/** Now and then the id or the key is that of the creation before. */
export function create(random: Random, now: number, serial: number): Command<'create'> {
  const [id, key] = ['campaign', 'key'].map((name) => `${name}-${serial - Number(random.percent(8))}`) as [
    string,
    string,
  ];
  const request = newCampaign(random, now);
  if (random.percent(20)) return { type: 'create', campaignId: key, request, key };
  return { type: 'create', campaignId: id, request: { ...request, id }, key: random.percent(50) ? key : null };
}

function campaignEdit(random: Random, { kind, settings, world }: Campaign): CampaignEdit {
  return {
    ...random.someOf(15, { title: random.pick(['First', 'Second']), ...restrictions(random) }),
    ...random.someOf(15, schedule(random, world.now)),
    ...random.someOf(kind === 'red_packet' ? 2 : 20, saleSettings(random)),
    ...random.someOf(kind === 'group_buy' ? 20 : 2, { formWithinSeconds: formWithinSeconds(random) }),
    ...(settings.perBuyerLimit !== 1 && kind !== 'red_packet' && random.percent(15) && { perBuyerLimit: 1 }),
    ...(settings.paused && random.percent(70) && { paused: false }),
  };
}

export function revise(random: Random, campaign: Campaign): Command {
  const expectedVersion = random.percent(25) ? campaign.version - random.between(0, 1) : undefined;
  const common = { campaignId: campaign.id, expectedVersion };
  const sku = random.pick(skus.slice(0, campaign.items.length + Number(random.percent(10)) || 1));
  const type = random.weighted({ edit: 40, changeStock: 35, editItem: 10, addItem: 5, void: campaign.voided ? 20 : 3 });
  switch (type) {
    case 'edit':
      return { ...common, type, edit: campaignEdit(random, campaign) };
    case 'changeStock': {
      const key = random.percent(60) ? `delivery-${random.between(1, 12)}` : null;
      return { ...common, type, sku, key, delta: random.pick([-5, -2, -1, -1, 1, 2, 3, 8]) };
    }
    case 'editItem':
      return { ...common, type, sku, edit: { price: price(random) } };
    case 'addItem':
      return { ...common, type, item: newItem(random, random.pick(skus)) };
    case 'void':
      return { ...common, type, refundPaid: random.percent(50) };
  }
}
