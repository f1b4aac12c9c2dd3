/**
 * What is on sale, and what one buyer does. Each payment charges more or less than its order's amount, so that a refund
 * of the wrong one of the two shows. Those in a line wait, withdraw or walk away, while others try to claim past them.
 */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { draw, flashSale, groupBuy, inSeconds, redPacket } from '../support/campaigns.js';
import type { Random } from '../support/random.js';
import type { Clients } from './clients.js';

export const channels = { claim: 'claimed-in-app', payment: 'paid-by-card' };

const payWithinSeconds = 3;
const briefSeconds = 5;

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

/** All that version 0.1.0 can sell. */
export const offersOfReleased = {
  direct: () => flashSale(saleTerms()),
  queued: () => flashSale({ ...saleTerms(), intake: 'queued' }),
  group: () => groupBuy({ ...saleTerms(), formWithinSeconds: 5 }),
  packet: () => redPacket({ total: 10_000, shares: 50 }),
};

export const offers = {
  ...offersOfReleased,
  waves: saleInWaves,
  list: () => flashSale({ ...saleTerms(), stock: 4, waitingList: true }),
  draw: () => draw({ ...saleTerms(), stock: 3, drawAt: inSeconds(10) }),
  // Only a buyer whose campaigns are over can be erased.
  brief: () => flashSale({ ...saleTerms(), stock: 5, intake: 'queued', endsAt: inSeconds(briefSeconds) }),
};

export const isBrief = ({ kind, endsAt }) => kind === 'flash_sale' && Date.parse(endsAt) < Date.now() + 86_400_000;

export interface Stall {
  campaign: { id: string; kind: string; endsAt?: string; waves?: unknown[]; waitingList?: boolean; drawAt?: string };
  /** The team that the next buyer joins, and how many have asked to. */
  team?: { id: string; asked: number };
}

const fairRefusals = ['sold_out', 'too_few_left', 'team_full', 'team_closed', 'busy', 'already_exists'];
const fairInWaves = [...fairRefusals, 'not_started', 'limit_reached', 'too_many_holds'];

const phones = 20;

const conductOnReleased = ['pay', 'pay', 'pay', 'pay', 'pay', 'pay twice', 'pay late', 'return', 'cancel', 'leave'];
const conduct = [...conductOnReleased, 'return a part', 'return a part', 'be blocked'];

/** Enters, and looks again for a few seconds. Gives the order, unless the buyer withdraws or walks away first. */
async function waitInLine(clients: Clients, { campaign }: Stall, request: object, random: Random) {
  let entry = await clients.enter(random.between(0, 1), campaign, request);
  if (!entry.id) return assert(campaign.drawAt && entry.code === 'ended', `An entry was refused with ${entry.code}.`);
  const leavesAt = Date.parse(campaign.drawAt ?? entry.createdAt) + random.between(-1000, 7000);
  while (entry.state === 'waiting' && Date.now() < leavesAt) {
    await sleep(700);
    entry = await clients.readEntry(random.between(0, 1), entry);
  }
  if (entry.state === 'won') return clients.readWin(random.between(0, 1), entry);
  if (random.percent(70)) await clients.withdraw(random.between(0, 1), entry);
}

/** Gives the order, if there is one. */
async function claim(clients: Clients, { campaign }: Stall, request: object, random: Random) {
  const phone = `phone-${random.between(1, phones)}`;
  const { order, code } = await clients.claim(random.between(0, 1), campaign, request, phone);
  const fair = campaign.waves?.length ? fairInWaves : fairRefusals;
  assert(order || fair.includes(code) || (isBrief(campaign) && code === 'ended'), `A claim was refused with ${code}.`);
  return order;
}

/** Two refunds race for more than the charge, at both processes. Then one unit comes back. */
async function returnPart(clients: Clients, order, charged: number): Promise<void> {
  const amount = Math.ceil(charged * 0.6);
  const outcomes = await Promise.all([0, 1].map((at) => clients.refundPart(at, order, { amount, note: `part ${at}` })));
  assert.deepEqual(outcomes.sort(), [200, 'refund_too_large']);
  assert.equal(await clients.refundPart(0, order, { quantity: 1, note: 'unit' }), 200);
}

/** One buyer, from the claim or the entry to the last thing that they do about it. */
export async function visit(clients: Clients, stall: Stall, random: Random): Promise<void> {
  const { campaign, team } = stall;
  const anyProcess = () => random.between(0, 1);
  const request = {
    channel: channels.claim,
    quantity: ['flash_sale', 'draw'].includes(campaign.kind) ? random.between(1, 2) : undefined,
    teamId: team && team.asked++ < 3 ? team.id : undefined,
  };
  const enters = campaign.kind === 'draw' || (campaign.waitingList && random.percent(70));
  const order = await (enters ? waitInLine : claim)(clients, stall, request, random);
  if (!order) return;
  if (campaign.kind === 'red_packet') return clients.change(anyProcess(), 'settled', ({ shop }) => shop.settle(order));
  if (order.teamId && order.teamId !== team?.id) stall.team = { id: order.teamId, asked: 0 };

  await actOn(clients, order, random);
  if (isBrief(campaign)) await askToBeErased(clients, campaign, order, random);
}

/** An erasure searches every event, and takes only a small share of the time. So the load has few going at once. */
const mostErasures = 3;

async function askToBeErased(clients: Clients, campaign, order, random: Random): Promise<void> {
  // Another ticket of theirs could still be in the queue, and would rightly be stored under their name.
  if (clients.record.claims.get(order.buyerId).inDoubt) return;
  await sleep(Math.max(0, Date.parse(campaign.endsAt) - Date.now()));
  if (clients.erasing < mostErasures) await clients.erase(random.between(0, 1), order);
}

async function actOn(clients: Clients, order, random: Random): Promise<void> {
  const anyProcess = () => random.between(0, 1);
  const charged = clients.callsReleased ? undefined : order.amount + random.between(-1000, 1000);
  const pay = (reference: string) =>
    clients.pay(anyProcess(), order, { reference, channel: channels.payment, charged });
  const choice = random.pick(clients.callsReleased ? conductOnReleased : conduct);
  if (choice === 'leave') return;
  if (choice === 'be blocked') return clients.block(anyProcess(), order);
  if (choice === 'cancel')
    return clients.change(anyProcess(), 'cancelled', ({ buyer }) => buyer(order.buyerId).cancel(order));
  if (choice === 'pay late') await sleep(payWithinSeconds * 1000 + random.between(-200, 1000));
  const [outcome] = await Promise.all([pay('first'), choice === 'pay twice' && pay('second')]);
  if (choice === 'return' && outcome === 'paid')
    await clients.change(anyProcess(), 'refunded', ({ shop }) => shop.refund(order, true));
  if (choice !== 'return a part' || outcome !== 'paid') return;
  // A team may fail at any moment, and must then return only the rest.
  if (order.teamId) await clients.refundPart(anyProcess(), order, { amount: 1001, note: 'goodwill' });
  else await returnPart(clients, order, charged);
}
