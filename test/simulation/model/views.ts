import { AnyOf } from '../expectation.js';
import {
  type Campaign,
  countUnits,
  type Entry,
  type Item,
  moneyLeft,
  type Order,
  type Packet,
  paymentThatPaid,
  type Reason,
  type Refund,
  sum,
  type Team,
  unitsLeft,
  type Wave,
} from './records.js';
import { laterWaves, presentWave } from './waves.js';

/** The same few times are written again and again, and writing one is slow. */
const timestamps = new Map<number, string>();

export function timestamp(ms: number | undefined): string | undefined {
  if (ms === undefined) return undefined;
  if (timestamps.size > 10_000) timestamps.clear();
  if (!timestamps.has(ms)) timestamps.set(ms, new Date(ms).toISOString());
  return timestamps.get(ms);
}

/** The reasons that apply. Where there are several, the contract lets any of them be the answer. */
export const applying = <Value>(...candidates: (Value | false | null | undefined)[]): Value[] =>
  candidates.filter(Boolean) as Value[];

export const refused = (...reasons: Reason[]) => ({ refusal: new AnyOf(reasons) });

export const wrongState = (state: string, reference?: string) => refused({ code: 'wrong_state', state, reference });

export function orderView(campaign: Campaign, order: Order): object {
  const { id, buyerId, sku, quantity, amount, state, version, refusals } = order;
  const refunds = order.payments.flatMap((payment) => payment.refunds);
  const refundsThatAre = (isDue: boolean): number | undefined =>
    sum(refunds.map((refund) => (isDue === (refund.reference === null) ? refund.amount : 0))) || undefined;
  const oncePaid = (figure: number): number | undefined => (order.paidAt === undefined ? undefined : figure);
  const common = {
    id,
    campaignId: campaign.id,
    buyerId,
    amount,
    state,
    version,
    createdAt: timestamp(order.createdAt),
    refundsDue: refundsThatAre(true),
    refundsCompleted: refundsThatAre(false),
  };
  if (refusals) return { ...common, code: new AnyOf(refusals.map(({ code }) => code)) };
  return {
    ...common,
    sku,
    quantity,
    expiresAt: timestamp(order.expiresAt) ?? null,
    teamId: order.team?.id ?? null,
    waveId: order.waveId,
    channel: order.channel ?? undefined,
    metadata: order.metadata,
    reference: order.reference,
    paidAt: timestamp(order.paidAt),
    charged: oncePaid(paymentThatPaid(order)?.charged ?? 0),
    refundedQuantity: oncePaid(sum(order.returns.map((one) => one.quantity))),
    refundedAmount: oncePaid(sum(order.returns.map((one) => one.amount))),
    confirmedAt: order.confirmedAt === 'when seen' ? /Z$/ : timestamp(order.confirmedAt),
  };
}

export const refundView = (campaign: Campaign, refund: Refund): object => ({
  ...refund,
  campaignId: campaign.id,
  state: refund.reference === null ? 'due' : 'completed',
  version: refund.reference === null ? 1 : 2,
});

/** Without its position. */
export function entryView(campaign: Campaign, entry: Entry): object {
  const { id, buyerId, sku, quantity, state, version, closedAt, refusals } = entry;
  return {
    ...{ id, campaignId: campaign.id, buyerId, sku, quantity, state, version },
    rank: entry.rank ?? null,
    orderId: entry.orderId ?? null,
    code: refusals && new AnyOf(refusals.map(({ code }) => code)),
    channel: entry.channel ?? undefined,
    metadata: entry.metadata,
    createdAt: timestamp(entry.createdAt),
    closedAt: timestamp(closedAt) ?? null,
  };
}

export function teamView(campaign: Campaign, team: Team): object {
  const seats = (state: string): number => team.orders.filter((order) => order.state === state).length;
  const { id, state, leaderId } = team;
  const size = campaign.teamSize;
  const byState = {
    open: { held: seats('held'), paid: seats('paid'), leaderId },
    formed: { held: 0, paid: team.orders.filter(({ confirmedAt }) => confirmedAt).length, leaderId },
    failed: { held: 0, paid: 0 },
  };
  const expiresAt = timestamp(team.expiresAt);
  return { id, campaignId: campaign.id, state, size, private: team.private, expiresAt, ...byState[state] };
}

export const waveView = ({ started: _, ...wave }: Wave): object => ({
  ...wave,
  startsAt: timestamp(wave.startsAt),
  endsAt: timestamp(wave.endsAt),
});

function wavesView(campaign: Campaign): object {
  const [wave, nextWave] = [presentWave(campaign), laterWaves(campaign)[0]].map((one) => (one ? waveView(one) : null));
  return { waves: campaign.waves.map(waveView), wave, nextWave };
}

export const itemView = (campaign: Campaign, item: Item) => ({ ...item, ...countUnits(campaign, item) });

export function statusOf({ draft, voided, settings, world: { now } }: Campaign): string {
  if (draft) return 'draft';
  if (voided) return 'voided';
  if (now >= settings.endsAt) return 'ended';
  if (settings.paused) return 'paused';
  return now < settings.startsAt ? 'scheduled' : 'live';
}

function packetView(campaign: Campaign, packet: Packet): object {
  const best = Math.max(...campaign.orders.map(({ amount }) => amount));
  const remainingShares = unitsLeft(campaign);
  return {
    total: packet.total,
    shares: packet.shares,
    senderId: packet.senderId,
    remainingAmount: moneyLeft(campaign, packet),
    remainingShares,
    returnedAmount: packet.returned,
    bestLuckOrderId: remainingShares === 0 ? campaign.orders.find(({ amount }) => amount === best)?.id : null,
  };
}

/** Without stock and money. */
export function campaignHeading(campaign: Campaign): object {
  const { id, kind, version, settings } = campaign;
  const { title, startsAt, endsAt, paused, shopOnly, audience, protection, ...ofKind } = settings;
  const { formWithinSeconds, minTeamSize, leaderDiscount, memberAudienceId, ...ofOffer } = ofKind;
  const { free, offerWithinSeconds, waitingList, drawAt, publicSource, ...ofSale } = ofOffer;
  return {
    ...{ id, kind, version, title, paused, shopOnly, audience, protection, status: statusOf(campaign) },
    startsAt: timestamp(startsAt),
    endsAt: timestamp(endsAt),
    ...(kind !== 'red_packet' && { ...ofSale, limitBy: ofSale.limitBy ?? [], ...wavesView(campaign) }),
    ...(kind === 'flash_sale' && { free, offerWithinSeconds, waitingList }),
    ...(kind === 'draw' && { free, offerWithinSeconds, drawAt: timestamp(drawAt), publicSource }),
    ...(kind === 'group_buy' && {
      formWithinSeconds,
      minTeamSize,
      leaderDiscount,
      memberAudienceId,
      teamSize: campaign.teamSize,
    }),
  };
}

export const campaignView = (campaign: Campaign): object => ({
  ...campaignHeading(campaign),
  ...(campaign.packet
    ? packetView(campaign, campaign.packet)
    : { items: campaign.items.map((item) => itemView(campaign, item)) }),
});

/** Its row in the sales report, if it has one. */
export function salesView({ id: campaignId, packet, orders, refunds }: Campaign): object[] {
  const won = orders.filter(({ refusals }) => !refusals);
  const payments = orders.flatMap((order) => order.payments);
  if (packet || won.length + payments.length === 0) return [];
  const paid = won.filter(({ paidAt }) => paidAt !== undefined);
  const units = sum(paid.map(({ quantity }) => quantity));
  const charged = sum(payments.map((payment) => payment.charged));
  const refunded = sum(refunds.map(({ amount }) => amount));
  return [{ campaignId, won: won.length, paid: paid.length, units, charged, refunded }];
}

/** The model voids at once. The ledger may take several batches, and others see its counts on the way. */
export const passingView = (campaign: Campaign): object =>
  campaign.voided ? campaignHeading(campaign) : campaignView(campaign);
