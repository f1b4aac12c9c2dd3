import type { NewCampaign } from '../../../src/protocol/campaign-requests.js';
import { givesAway } from './judge-claim.js';
import { type Campaign, lacksAudience, type Packet, type Settings, sum, type World } from './records.js';

const dayMs = 86_400_000;

const defaults = {
  paused: false,
  audience: null,
  protection: null,
  perBuyerLimit: 1,
  maxUnpaidHolds: 3,
  payWithinSeconds: 900,
  paymentGraceSeconds: 30,
  discount: null,
  formWithinSeconds: 0,
};

function planPacket(request: NewCampaign & { kind: 'red_packet' }): Packet | undefined {
  const { total, shares, senderId = null, fundingReference = null } = request;
  const mean = total / shares;
  const asked = { minShare: request.minShare ?? 1, maxShare: request.maxShare ?? total };
  if (mean < asked.minShare || mean > asked.maxShare) return undefined;
  const bounds = request.split === 'equal' ? { minShare: Math.floor(mean), maxShare: Math.ceil(mean) } : asked;
  return { total, shares, senderId, fundingReference, returned: 0, ...bounds };
}

/** Gives nothing for a campaign that is impossible. */
export function planCampaign(world: World, id: string, request: NewCampaign): Campaign | undefined {
  const isPacket = request.kind === 'red_packet';
  const packet = isPacket ? planPacket(request) : undefined;
  const { title, startsAt = world.now, endsAt = startsAt + dayMs, shopOnly = packet?.senderId != null } = request;
  if (endsAt <= Math.max(startsAt, world.now) || (isPacket && !packet)) return undefined;
  const given = Object.fromEntries(Object.entries(request).filter(([name]) => name in defaults));
  const settings: Settings = { ...defaults, ...given, title, startsAt, endsAt, shopOnly };
  const teamSize = request.kind === 'group_buy' ? request.teamSize : 0;
  const items = isPacket ? [] : request.items.map(({ sku, price, stock }) => ({ sku, price, stock }));
  if (sum(items.map(({ stock }) => stock)) < teamSize) return undefined;
  if (givesAway(settings.discount, items) || lacksAudience(world, settings)) return undefined;
  return {
    ...{ world, id, kind: request.kind, version: 1, settings, packet, ended: false, voided: undefined },
    ...{ teamSize, items, orders: [], teams: [], refunds: [], stockKeys: new Map() },
  };
}
