import type { CampaignEdit, NewCampaign, NewItem } from '../../../src/protocol/campaign-requests.js';
import type { NewWave } from '../../../src/protocol/waves.js';
import type { Random } from '../../support/random.js';
import type { Command } from '../command.js';
import type { Campaign } from '../model/records.js';
import { guestAt } from './buyers.js';
import {
  drawSettings,
  finerLimit,
  largestTeam,
  madeAudienceIds,
  many,
  newItem,
  offerSettings,
  price,
  restrictions,
  saleSettings,
  schedule,
  skus,
  teamSettings,
  teamSize,
} from './terms.js';
import { editOfWaves, newWaves } from './wave-plans.js';

const newItems = (random: Random): NewItem[] =>
  skus.slice(0, random.pick([1, 1, 1, 2, 2, 3, 3, many])).map((sku) => newItem(random, sku));

/** Mostly with every price 0, as it must be. */
function freeOf(random: Random, { items, waves }: { items: NewItem[]; waves: NewWave[] }) {
  if (random.percent(15)) return { free: true };
  return {
    free: true,
    items: items.map((item) => ({ ...item, price: 0 })),
    waves: waves.map((wave) => ({ ...wave, items: wave.items?.map((item) => ({ ...item, price: null })) })),
  };
}

/** Teams outlast their waves, and units are so few that the seats of different waves compete for them. */
function tightGroupBuy(random: Random, now: number): NewCampaign {
  const items = skus.slice(0, 3).map((sku) => ({ sku, price: 100, stock: random.between(3, 9) }));
  const waves = newWaves(random, now, items, 4);
  const times = { startsAt: now, endsAt: now + 90_000, formWithinSeconds: 60, payWithinSeconds: 10 };
  const terms = { teamSize: largestTeam, perBuyerLimit: null, maxUnpaidHolds: null };
  return { kind: 'group_buy', title: 'Tight', currency: 'CNY', items, waves, ...times, ...terms };
}

/** So few units, and holds so short, that most buyers wait and the line is served often. */
function tightLine(random: Random, now: number): NewCampaign {
  const items = skus
    .slice(0, random.between(1, 2))
    .map((sku) => ({ ...newItem(random, sku), price: 999, stock: random.between(1, 4) }));
  const endsAt = now + 40_000;
  // Those who entered in the first wave may be put off by the second.
  const narrow = random.someOf(70, { perBuyerLimit: 1, audienceId: random.pick(madeAudienceIds) });
  const waves = [
    { startsAt: now, endsAt: now + 4000 },
    { startsAt: now + 4000, endsAt: now + 25_000, items: items.map(({ sku }) => ({ sku, release: 1 })), ...narrow },
    { startsAt: now + 26_000, endsAt },
  ].slice(0, random.pick([0, 3]));
  const terms = {
    ...saleSettings(random),
    ...offerSettings(random),
    payWithinSeconds: 2,
    paymentGraceSeconds: 0,
    discount: null,
  };
  const sale = { title: 'Tight', currency: 'CNY', startsAt: now, endsAt, items, waves, ...terms };
  return random.percent(60)
    ? { ...sale, kind: 'flash_sale', waitingList: true }
    : { ...sale, kind: 'draw', ...drawSettings(random, now) };
}

function newCampaign(random: Random, now: number): NewCampaign {
  if (random.percent(18)) return tightLine(random, now);
  if (random.percent(8)) return tightGroupBuy(random, now);
  const common = {
    title: 'First',
    currency: 'CNY',
    ...random.someOf(20, restrictions(random)),
    ...random.someOf(20, { draft: true }),
  };
  const kind = random.weighted({ flash_sale: 3, group_buy: 5, red_packet: 3, draw: 1 });
  if (kind === 'red_packet') {
    const shares = random.between(1, 10);
    const total = Math.max(1, shares * random.pick([1, 2, 3, 100, 1_000_000]) + random.between(-1, shares));
    const mean = Math.ceil(total / shares);
    const bounds = { minShare: random.between(1, mean), maxShare: random.between(mean, 2 * mean) };
    const optional = {
      ...schedule(random, now),
      ...bounds,
      senderId: guestAt(random, now),
      fundingReference: 'funding',
    };
    const split = random.pick(['random', 'random', 'equal'] as const);
    return { ...common, kind, total, shares, split, ...random.someOf(50, optional) };
  }
  const items = newItems(random);
  const { startsAt, endsAt } = schedule(random, now);
  const waves = newWaves(random, Math.max(startsAt, now - 1000), items, random.pick([0, 0, 0, 0, 1, 2, 3, 4, many]));
  const times = { startsAt, endsAt: (waves.at(-1)?.endsAt ?? endsAt) + random.pick([0, 0, 0, 5000]) };
  const sale = { ...common, ...times, items, waves, ...random.someOf(85, saleSettings(random)) };
  if (kind === 'group_buy') return { ...sale, kind, teamSize: teamSize(random), ...teamSettings(random) };
  const offer = { ...sale, ...offerSettings(random), ...(random.percent(20) && freeOf(random, sale)) };
  return kind === 'draw'
    ? { ...offer, kind, ...drawSettings(random, Math.max(startsAt, now)) }
    : { ...offer, kind, waitingList: random.percent(30) };
}

/** Now and then the id or the key is that of the creation before. */
export function create(random: Random, now: number, serial: number, usedId?: string): Command<'create'> {
  const [id, key] = ['campaign', 'key'].map((name) => `${name}-${serial - Number(random.percent(8))}`) as [
    string,
    string,
  ];
  const request = newCampaign(random, now);
  if (!usedId && random.percent(20)) return { type: 'create', campaignId: key, request, key };
  const campaignId = usedId ?? id;
  return { type: 'create', campaignId, request: { ...request, id: campaignId }, key: random.percent(50) ? key : null };
}

/** What only a draft may change. */
function plans(random: Random, { kind }: Campaign): CampaignEdit {
  if (kind === 'red_packet') return { total: random.between(5, 500), shares: random.between(1, 10), senderId: 'other' };
  return { items: newItems(random), ...(kind === 'group_buy' && { teamSize: teamSize(random) }) };
}

function campaignEdit(random: Random, campaign: Campaign): CampaignEdit {
  const { kind, draft, settings, waves, world } = campaign;
  if (kind !== 'red_packet' && random.percent(waves.length > 0 ? 45 : 8)) return editOfWaves(random, campaign);
  if (draft && random.percent(40)) return { draft: false };
  if (random.percent(3)) return { endsAt: world.now };
  return {
    ...random.someOf(15, { title: random.pick(['First', 'Second']), ...restrictions(random) }),
    ...random.someOf(waves.length > 0 ? 6 : 15, schedule(random, world.now)),
    ...random.someOf(kind === 'red_packet' ? 2 : 20, saleSettings(random)),
    ...random.someOf(kind === 'group_buy' ? 20 : 2, teamSettings(random)),
    ...random.someOf(kind === 'flash_sale' ? 12 : 1, { waitingList: random.percent(60), ...offerSettings(random) }),
    ...random.someOf(kind === 'draw' ? 15 : 1, { drawAt: drawSettings(random, world.now).drawAt }),
    ...(campaign.entries.length > 0 && random.percent(15) && { paused: true }),
    ...random.someOf(draft ? 30 : 2, { ...plans(random, campaign), draft: random.percent(30) }),
    ...(settings.perBuyerLimit !== 1 && kind !== 'red_packet' && random.percent(10) && { perBuyerLimit: 1 }),
    ...(settings.paused && random.percent(70) && { paused: false }),
  };
}

export function revise(random: Random, campaign: Campaign): Command {
  const expectedVersion = random.percent(20) ? campaign.version - random.between(0, 1) : undefined;
  const common = { campaignId: campaign.id, expectedVersion };
  const known = campaign.items.map(({ sku }) => sku);
  const named = random.shuffle(known.length === 0 || random.percent(8) ? skus : known).slice(0, random.between(1, 4));
  const sku = random.pick(named);
  const itemEdit = () => random.someOf(60, { price: price(random), perBuyerLimit: finerLimit(random) });
  const type = random.weighted({
    ...{ edit: campaign.draft ? 120 : 50, void: campaign.voided ? 20 : 2, delete: campaign.draft ? 15 : 3 },
    ...{ changeStock: 22, setStock: 14, addItem: 5, editItem: 6, editItems: 6, deleteItem: 6 },
  });
  switch (type) {
    case 'edit':
      return { ...common, type, edit: campaignEdit(random, campaign) };
    case 'changeStock': {
      const key = random.percent(60) ? `delivery-${random.between(1, 12)}` : null;
      return { ...common, type, sku, key, delta: random.pick([-5, -2, -1, -1, 1, 2, 3, 8]) };
    }
    case 'setStock':
      return {
        ...common,
        type,
        items: named.map((sku) => ({ sku, stock: random.between(0, random.pick([0, 10, 40])) })),
      };
    case 'editItem':
      return { ...common, type, sku, edit: itemEdit() };
    case 'editItems':
      return { ...common, type, items: named.map((sku) => ({ sku, ...itemEdit() })) };
    case 'addItem':
      return { ...common, type, item: newItem(random, random.pick(skus.slice(0, 5))) };
    case 'deleteItem':
      return { ...common, type, sku };
    case 'void':
      return { ...common, type, refundPaid: random.percent(50) };
    case 'delete':
      return { ...common, type, withOrders: random.percent(60) };
  }
}
