import type { Random } from '../../support/random.js';
import type { Attempt, Command, Ticket } from '../command.js';
import { isWaiting } from '../model/line.js';
import { activeOrdersOf, type Campaign, chargeLeft, isActive, type Order } from '../model/records.js';
import { presentWave } from '../model/waves.js';
import { buyerIds, guestAt, regulars } from './buyers.js';
import { skus } from './terms.js';

const channels = ['wechat', 'alipay'];

function teamToName(random: Random, campaign: Campaign, other: Campaign): string | undefined {
  if (random.percent(2)) return random.pickRecent(other.teams)?.id ?? 'no-team';
  if (campaign.kind !== 'group_buy' || random.percent(10)) return undefined;
  const open = campaign.teams.filter(({ state }) => state === 'open');
  return random.pickRecent(random.percent(85) ? open : campaign.teams)?.id;
}

/** Pairs of buyers mostly share a phone, and a device is anyone's. A value may be the same under both names. */
function identitiesOf(random: Random, buyerId: string): Attempt['identities'] {
  const phone = random.percent(85) ? Math.floor(buyerIds.indexOf(buyerId) / 2) % 10 : random.between(0, 9);
  return random.someOf(96, { phone: String(phone), device: String(random.between(0, 20)) }) as Attempt['identities'];
}

/** `other` is any campaign, whose teams may be named by mistake. */
export function attempt(random: Random, campaign: Campaign, other: Campaign): Attempt {
  const onSale = campaign.items.filter(({ sku }) => presentWave(campaign)?.items?.some((entry) => entry.sku === sku));
  const item = random.pickRecent(onSale.length > 0 && random.percent(75) ? onSale : campaign.items);
  const sku = random.percent(3) ? random.pick([undefined, ...skus.slice(0, 4)]) : item?.sku;
  const request = {
    sku: campaign.items.length === 1 && random.percent(50) ? undefined : sku,
    teamId: teamToName(random, campaign, other),
    ...random.someOf(item ? 25 : 3, { quantity: random.between(1, 3) }),
    ...random.someOf(item ? 8 : 2, { expectedAmount: item?.price ?? 1 }),
    ...random.someOf(campaign.kind === 'group_buy' ? 8 : 2, { privateTeam: random.percent(70) }),
    ...random.someOf(15, { channel: random.pick(channels), metadata: { cart: random.between(1, 3) } }),
  };
  const byShop = random.percent(60);
  const buyerId = random.percent(15) ? guestAt(random, campaign.createdAt) : random.pick(regulars);
  return {
    buyerId,
    identities: identitiesOf(random, buyerId),
    request,
    key: random.percent(50) ? `cart-${random.between(1, 8)}` : null,
    byShop,
    hasPass: byShop || random.percent(60),
    claimsEnabled: random.percent(98),
    inRollout: random.percent(98),
  };
}

const lapsedUnpaid = ({ orders }: Campaign): Order[] =>
  orders.filter(({ state, payments }) => state === 'expired' && payments.length === 0);

/** A buyer whose hold has lapsed claims the same again. Chance alone seldom brings them back to the same team. */
export function comeBack(random: Random, campaign: Campaign): Command | undefined {
  const order = random.pickRecent(lapsedUnpaid(campaign).filter(({ team }) => !team || team.state === 'open'));
  if (!order) return undefined;
  const request = { sku: order.sku, teamId: order.team?.id };
  const again = { ...attempt(random, campaign, campaign), buyerId: order.buyerId, request };
  return { type: 'claim', campaignId: campaign.id, attempt: again };
}

/** Money for a lapsed hold whose buyer has another order by now, or for whose unit others wait. */
export function payLate(random: Random, campaign: Campaign, tickets: Ticket[]): Command | undefined {
  const contested = lapsedUnpaid(campaign).filter(
    ({ buyerId, team }) =>
      (!team || team.state === 'open') &&
      (activeOrdersOf(campaign, buyerId).length > 0 || campaign.entries.some(isWaiting)),
  );
  const order = random.pickRecent(contested);
  if (!order) return undefined;
  const { id: orderId, amount } = order;
  const money = { reference: 'reference-1', amount, channel: undefined, blockedChannels: [] };
  return { type: 'pay', campaignId: campaign.id, orderId, ticket: tickets.find(({ id }) => id === orderId), ...money };
}

const likelyStates = {
  pay: ['held', 'held', 'held', 'held', 'expired'],
  cancel: ['held'],
  refund: ['paid', 'paid', 'paid', 'paid', 'refunded'],
  settle: ['awarded'],
};

/** Mostly of a part, and often of just what is left of the charge or of one more. */
function refundTerms(random: Random, order: Order | undefined) {
  const left = order ? chargeLeft(order) : 0;
  const amount = Math.max(1, random.pick([1, Math.floor(left / 3), Math.floor(left / 2), left, left + 1]));
  const quantity = random.pick([1, 1, 1, 2]);
  const part = random.pick([{}, { quantity }, { quantity }, { amount }, { amount }, { quantity, amount }]);
  const isKeyed = random.percent(Object.keys(part).length > 0 ? 97 : 30);
  return {
    ...part,
    key: isKeyed ? `return-${random.between(1, 6)}` : null,
    ...random.someOf(20, { note: '尺码不对' }),
  };
}

/** Mostly on an order whose state suits the command, and otherwise on any order or ticket. */
export function onOrder(random: Random, campaign: Campaign, tickets: Ticket[]): Command {
  const type = random.weighted(
    campaign.packet ? { pay: 1, cancel: 1, refund: 1, settle: 8 } : { pay: 40, cancel: 7, refund: 10, settle: 1 },
  );
  const state = random.pick(likelyStates[type]);
  const suitable = campaign.orders.filter((order) => order.state === state);
  const order = suitable.length > 0 && random.percent(85) ? random.pick(suitable) : random.pickRecent(campaign.orders);
  const orderId = (random.percent(12) ? random.pickRecent(tickets)?.id : undefined) ?? order?.id ?? 'no-order';
  const common = { campaignId: campaign.id, orderId, ticket: tickets.find(({ id }) => id === orderId) };
  if (common.ticket && random.percent(15)) return { ...common, type: 'conclude' };
  const reference = `reference-${random.pick([1, 1, 1, 2, 3])}`;
  switch (type) {
    case 'pay':
      return {
        ...{ ...common, type, reference },
        amount: (order?.amount ?? 0) + Number(random.percent(4)),
        charged: random.percent(35) ? random.pick([0, 1, 7, 8901, (order?.amount ?? 0) + 600]) : undefined,
        channel: random.percent(20) ? random.pick(channels) : undefined,
        blockedChannels: random.percent(15) ? [random.pick(channels)] : [],
      };
    case 'cancel':
      return { ...common, type, ownerId: random.pick([undefined, order?.buyerId, order?.buyerId, 'alice']) };
    case 'refund':
      return { ...common, type, restock: random.percent(60), ...refundTerms(random, order) };
    case 'settle':
      return { ...common, type, reference };
  }
}

/** An order of several units is paid, and comes back one by one. Chance alone seldom refunds one order twice. */
export function returnOneByOne(random: Random, campaign: Campaign, tickets: Ticket[]): Command[] {
  const order = random.pickRecent(campaign.orders.filter((one) => isActive(one) && one.quantity > 1));
  if (!order) return [];
  const { id: orderId, amount, quantity } = order;
  const common = { campaignId: campaign.id, orderId, ticket: tickets.find(({ id }) => id === orderId) };
  const money = { reference: 'reference-1', amount, charged: 8903, channel: undefined, blockedChannels: [] };
  return [
    { ...common, type: 'pay', ...money },
    ...Array.from(
      { length: quantity },
      (_, unit): Command => ({
        ...common,
        type: 'refund',
        restock: random.percent(60),
        quantity: 1,
        key: `unit-${unit}`,
      }),
    ),
  ];
}

export function formTeam(random: Random, campaign: Campaign, other: Campaign): Command<'form'> {
  return { type: 'form', campaignId: campaign.id, teamId: teamToName(random, campaign, other) ?? 'no-team' };
}

/** All that a campaign owes. */
export function payOut({ id: campaignId, refunds, orders }: Campaign): Command[] {
  const payout = { campaignId, reference: 'payout-1' };
  return [
    ...refunds.flatMap(({ id, reference }): Command[] =>
      id && !reference ? [{ ...payout, type: 'complete', refundId: id }] : [],
    ),
    ...orders.flatMap(({ id, state }): Command[] =>
      state === 'awarded' ? [{ ...payout, type: 'settle', orderId: id, ticket: undefined }] : [],
    ),
  ];
}

/** The deletion may come before the payouts, so it often takes a second try. */
export const windUp = (campaign: Campaign): Command[] => [
  ...payOut(campaign),
  { type: 'delete', campaignId: campaign.id, withOrders: true, expectedVersion: undefined },
];

export function completeRefund(random: Random, campaign: Campaign): Command<'complete'> {
  const refundId = random.pickRecent(campaign.refunds.filter(({ id }) => id))?.id ?? 'no-refund';
  return { type: 'complete', campaignId: campaign.id, refundId, reference: `payout-${random.between(1, 2)}` };
}
