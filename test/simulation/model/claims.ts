import type { Attempt, Command, Ticket } from '../command.js';
import { AnyOf } from '../expectation.js';
import { announceOrder, confirm, move } from './changes.js';
import { isHidden, itemAskedFor, judgeClaim } from './judge-claim.js';
import { personOf } from './limits.js';
import { pricesFor, waveFor } from './prices.js';
import {
  type Campaign,
  type Item,
  moneyLeft,
  type Order,
  type Packet,
  type Reason,
  ticketMs,
  unitsLeft,
} from './records.js';
import { orderView, refused, teamView } from './views.js';
import { presentWave } from './waves.js';

/** What the ledger chose by chance. It is all that the model takes from an answer. */
export interface Drawn {
  order?: { id: string; teamId: string | null; amount: number };
}

/** The share nearest to the one drawn that the contract allows. */
function allowedShare(campaign: Campaign, packet: Packet, drawn: number): number {
  const money = moneyLeft(campaign, packet);
  const others = unitsLeft(campaign) - 1;
  const least = Math.max(packet.minShare, money - others * packet.maxShare);
  const most = Math.min(packet.maxShare, money - others * packet.minShare, Math.floor((2 * money) / (others + 1)));
  return Math.max(least, Math.min(most, drawn));
}

/** What a new order takes from outside the claim. */
interface Given {
  id?: string;
  teamId?: string | null;
  amount?: number;
  createdAt?: number;
  payWithinSeconds?: number;
}

function hold(campaign: Campaign, attempt: Attempt, order: Order, given: Given): void {
  const { settings, world } = campaign;
  const { payWithinSeconds = settings.payWithinSeconds } = given;
  const newTeamId = given.teamId ?? 'a new team';
  const { teamId, privateTeam } = attempt.request;
  const item = itemAskedFor(campaign, attempt) as Item;
  const wave = waveFor(campaign, attempt, item.sku);
  order.waveId = wave === 'free' ? undefined : wave?.id;
  order.identities = personOf(campaign, attempt).identities;
  order.amount = order.quantity * pricesFor(campaign, attempt, item).toPay;
  if (order.waveId) world.note(wave === presentWave(campaign) ? 'a win in a wave' : 'a seat in a wave that has closed');
  for (const parts of ['items', 'waves'] as const)
    if (campaign[parts].length >= 16) world.note(`a win among many ${parts}`);
  if (campaign.kind === 'group_buy') {
    if (teamId == null) {
      const expiresAt = world.now + settings.formWithinSeconds * 1000;
      const { buyerId: leaderId, waveId } = order;
      campaign.teams.push({
        id: newTeamId,
        state: 'open',
        leaderId,
        waveId,
        private: !!privateTeam,
        expiresAt,
        orders: [],
      });
    }
    order.team = campaign.teams.find(({ id }) => id === (teamId ?? newTeamId));
    order.team?.orders.push(order);
  }
  order.state = 'held';
  order.sku = item.sku;
  order.expiresAt = Math.min(world.now + payWithinSeconds * 1000, order.team?.expiresAt ?? Infinity);
  order.releasedAt = order.expiresAt + settings.paymentGraceSeconds * 1000;
  if (order.team && teamId == null) world.announce('team.opened', teamView(campaign, order.team));
}

export function grant(campaign: Campaign, attempt: Attempt, given: Given): Order {
  const { buyerId, key, request } = attempt;
  const order: Order = {
    ...{ buyerId, key, body: JSON.stringify(request), channel: request.channel, metadata: request.metadata },
    ...{
      sku: null,
      quantity: request.quantity ?? 1,
      amount: 0,
      state: 'awarded',
      version: 0,
      payments: [],
      returns: [],
    },
    id: given.id ?? 'a new order',
    createdAt: given.createdAt ?? campaign.world.now,
  };
  if (campaign.packet) order.amount = allowedShare(campaign, campaign.packet, given.amount ?? 0);
  else hold(campaign, attempt, order, given);
  campaign.orders.push(order);
  announceOrder(campaign, order);
  if (campaign.settings.free) {
    campaign.world.note('a free win');
    order.paidAt = campaign.world.now;
    order.expiresAt = undefined;
    move(campaign, order, 'paid');
    confirm(campaign, order);
  }
  return order;
}

export function refuseTicket(campaign: Campaign, { id, buyerId, issuedAt }: Ticket, refusals: Reason[]): Order {
  const nothing = { sku: null, quantity: 0, amount: 0, version: 0, payments: [], returns: [] };
  const order: Order = { id, buyerId, createdAt: issuedAt, state: 'refused', refusals, ...nothing };
  campaign.orders.push(order);
  announceOrder(campaign, order);
  return order;
}

/** A ticket is nothing to a draft, nor to a later campaign with the same id. */
export const isForeign = ({ draft, createdAt }: Campaign, ticket: Ticket | undefined): boolean =>
  ticket !== undefined && (draft !== undefined || ticket.issuedAt < createdAt);

/** A ticket has no order while it waits. Whoever asks after its time is up finds it refused. */
export function findOrder(campaign: Campaign, id: string, ticket: Ticket | undefined): Order | undefined {
  const order = campaign.orders.find((each) => each.id === id || each.erasedTicketId === id);
  const late = ticket && campaign.world.now >= ticket.issuedAt + ticketMs;
  return order ?? (late ? refuseTicket(campaign, ticket, [{ code: 'busy' }]) : undefined);
}

export function claim(campaign: Campaign, attempt: Attempt, drawn: Drawn | undefined, ticket?: Ticket): object {
  const verdict = judgeClaim(campaign, attempt);
  if (!Array.isArray(verdict)) {
    if (ticket) refuseTicket(campaign, ticket, [{ code: 'already_exists', orderIds: [verdict.id] }]);
    return { order: orderView(campaign, verdict), replayed: true };
  }
  if (verdict.length === 0) {
    const { id, teamId, amount } = drawn?.order ?? {};
    const given = { id: ticket?.id ?? id, createdAt: ticket?.issuedAt, teamId, amount };
    return { order: orderView(campaign, grant(campaign, attempt, given)), replayed: false };
  }
  if (ticket) refuseTicket(campaign, ticket, verdict);
  return refused(...verdict);
}

export function redeem(campaign: Campaign, { attempt, ticket, outOfTime }: Command<'redeem'>, drawn: Drawn): object {
  if (isForeign(campaign, ticket)) return refused({ code: 'not_found' });
  let order = findOrder(campaign, ticket.id, ticket);
  if (order?.erasedTicketId) {
    campaign.world.note('the message of an erased ticket');
    return refused({ code: 'not_found' });
  }
  if (outOfTime) order ??= refuseTicket(campaign, ticket, [{ code: 'busy' }]);
  if (!order) return claim(campaign, attempt, drawn, ticket);
  return order.refusals ? refused(...order.refusals) : { order: orderView(campaign, order) };
}

export function quote(campaign: Campaign, attempt: Attempt): object {
  if (isHidden(campaign, attempt)) return refused({ code: 'not_found' });
  if (campaign.packet) return refused({ code: 'invalid_request' });
  const item = itemAskedFor(campaign, attempt);
  if ('code' in item) return refused(item);
  const quantity = attempt.request.quantity ?? 1;
  const { original, toPay } = pricesFor(campaign, attempt, item);
  const [originalAmount, amount] = [quantity * original, quantity * toPay];
  const prices = { originalAmount, discount: originalAmount - amount, amount };
  const verdict = judgeClaim(campaign, attempt);
  if (!Array.isArray(verdict) || verdict.length === 0) return { ...prices, eligible: true, code: undefined };
  return new AnyOf(
    verdict.map(({ code, nextWaveAt }) =>
      code === 'invalid_request' ? refused({ code }) : { ...prices, eligible: false, code, nextWaveAt },
    ),
  );
}
