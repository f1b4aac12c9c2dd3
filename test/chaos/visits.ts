import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import type { Random } from '../support/random.js';
import type { Clients } from './clients.js';

export const channels = { claim: 'claimed-in-app', payment: 'paid-by-card' };

const payWithinSeconds = 3;

/** With no limit for each buyer, only the key stands between a retry and a second order. */
export const saleTerms = () => ({
  stock: 40,
  perBuyerLimit: null,
  payWithinSeconds,
  paymentGraceSeconds: 0,
  endsAt: inSeconds(30 * 86_400),
});

/** Each sells out, with this many buyers, and then has units come back. */
export const buyersPerCampaign = 60;

/** Three waves, with a gap before the last, which stays open. Buyers who share a phone share a limit. */
function saleInWaves() {
  const terms = saleTerms();
  const [startsAt, turn, pause, last] = [-60, 4, 8, 9].map(inSeconds);
  const items = [{ sku: '42', release: 15 }];
  const waves = [
    { startsAt, endsAt: turn },
    { startsAt: turn, endsAt: pause, items },
    { startsAt: last, endsAt: terms.endsAt, items },
  ];
  return flashSale({ ...terms, startsAt, waves, intake: 'queued', perBuyerLimit: 2, limitBy: ['phone'] });
}

export const offers = {
  direct: () => flashSale(saleTerms()),
  queued: () => flashSale({ ...saleTerms(), intake: 'queued' }),
  group: () => groupBuy({ ...saleTerms(), formWithinSeconds: 5 }),
  packet: () => redPacket({ total: 10_000, shares: 50 }),
  waves: saleInWaves,
};

export interface Stall {
  campaign: { id: string; kind: string; waves?: unknown[] };
  /** The team that the next buyer joins, and how many have asked to. */
  team?: { id: string; asked: number };
}

const fairRefusals = ['sold_out', 'too_few_left', 'team_full', 'team_closed', 'busy', 'already_exists'];
const fairInWaves = [...fairRefusals, 'not_started', 'limit_reached'];

const phones = 20;

const conduct = [
  'pay',
  'pay',
  'pay',
  'pay',
  'pay',
  'pay twice',
  'pay late',
  'return',
  'cancel',
  'leave',
  'be blocked',
] as const;

/** One buyer, from the claim to the last thing that they do about it. */
export async function visit(clients: Clients, stall: Stall, random: Random): Promise<void> {
  const { campaign, team } = stall;
  const anyProcess = () => random.between(0, 1);
  const request = {
    channel: channels.claim,
    quantity: campaign.kind === 'flash_sale' ? random.between(1, 2) : undefined,
    teamId: team && team.asked++ < 3 ? team.id : undefined,
  };
  const { order, code } = await clients.claim(anyProcess(), campaign, request, `phone-${random.between(1, phones)}`);
  const fair = campaign.waves?.length ? fairInWaves : fairRefusals;
  if (!order) return assert(fair.includes(code), `A claim was refused with ${code}.`);
  if (campaign.kind === 'red_packet') return clients.change(anyProcess(), 'settled', ({ shop }) => shop.settle(order));
  if (order.teamId && order.teamId !== team?.id) stall.team = { id: order.teamId, asked: 0 };

  const pay = (reference: string) => clients.pay(anyProcess(), order, { reference, channel: channels.payment });
  const choice = random.pick(conduct);
  if (choice === 'leave') return;
  if (choice === 'be blocked') return clients.block(anyProcess(), order);
  if (choice === 'cancel')
    return clients.change(anyProcess(), 'cancelled', ({ buyer }) => buyer(order.buyerId).cancel(order));
  if (choice === 'pay late') await sleep(payWithinSeconds * 1000 + random.between(-200, 1000));
  const [outcome] = await Promise.all([pay('first'), choice === 'pay twice' && pay('second')]);
  if (choice === 'return' && outcome === 'paid')
    await clients.change(anyProcess(), 'refunded', ({ shop }) => shop.refund(order, true));
}
