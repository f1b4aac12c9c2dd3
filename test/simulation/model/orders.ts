import type { Command } from '../command.js';
import { AnyOf } from '../expectation.js';
import { confirm, formTeam, giveBack, move, reviewTeam } from './changes.js';
import { findOrder, isForeign, refuseTicket } from './claims.js';
import { mostUnits } from './judge-claim.js';
import { limitsPassed, seatsTaken } from './limits.js';
import { type Campaign, countUnits, type Item, isActive, itemOf, type Order, type Payment } from './records.js';
import { refundOrder } from './refunds.js';
import { applying, orderView, refundView, refused, teamView, wrongState } from './views.js';

function canRevive(campaign: Campaign, order: Order): boolean {
  const { quantity, team } = order;
  const item = itemOf(campaign, order.sku) as Item;
  const wave = campaign.waves.find(({ id }) => id === order.waveId);
  if (mostUnits(campaign, item, true) < quantity) {
    if (!team && quantity <= countUnits(campaign, item).available)
      campaign.world.note('late money that would pass the line');
    return false;
  }
  if (limitsPassed(campaign, order, { item, wave, quantity }).length > 0) return false;
  if (!team) return !campaign.ended;
  const hasRoom = team.state === 'open' && team.orders.filter(isActive).length < campaign.teamSize;
  return hasRoom && seatsTaken(campaign, order, team.id).length === 0;
}

function receive(campaign: Campaign, order: Order, command: Command<'pay'>): Payment {
  const { reference, amount, charged = amount, blockedChannels } = command;
  const channel = command.channel ?? order.channel ?? null;
  const late = order.state === 'expired';
  const reasons = applying(
    channel !== null && blockedChannels.includes(channel) && 'channel_blocked',
    order.paidAt !== undefined && 'duplicate_payment',
    campaign.voided && 'campaign_voided',
    order.state === 'refused' && 'order_refused',
    order.state === 'cancelled' && 'order_cancelled',
    late && !canRevive(campaign, order) && (order.team?.state === 'failed' ? 'team_failed' : 'late_payment'),
  );
  const payment: Payment = {
    reference,
    amount,
    charged,
    channel,
    outcome: reasons.length > 0 ? 'refund_due' : 'paid',
    refunds: [],
  };
  order.payments.push(payment);
  if (reasons.length > 0) {
    giveBack(campaign, order, payment, new AnyOf(reasons), { amount: charged, quantity: 0 });
    order.version++;
    return payment;
  }
  order.reference = reference;
  order.paidAt = campaign.world.now;
  move(campaign, order, 'paid');
  if (order.team) reviewTeam(campaign, order.team);
  else confirm(campaign, order);
  return payment;
}

function pay(campaign: Campaign, order: Order, command: Command<'pay'>): object {
  if (campaign.packet) return wrongState(order.state);
  const earlier = order.payments.find(({ reference }) => reference === command.reference);
  // A refused ticket has no amount of its own.
  const { amount } = earlier ?? (order.state === 'refused' ? command : order);
  if (command.amount !== amount) return refused({ code: 'amount_mismatch', amount });
  if (earlier && earlier.charged !== (command.charged ?? amount)) return refused({ code: 'amount_mismatch' });
  const { outcome, refunds } = earlier ?? receive(campaign, order, command);
  const refund = refunds.at(-1);
  const replayed = earlier !== undefined;
  return { outcome, replayed, order: orderView(campaign, order), refund: refund && refundView(campaign, refund) };
}

export function cancel(campaign: Campaign, order: Order): object {
  if (order.state === 'held') {
    move(campaign, order, 'cancelled');
    reviewTeam(campaign, order.team);
  }
  return ['cancelled', 'refused'].includes(order.state) ? orderView(campaign, order) : wrongState(order.state);
}

function settle(campaign: Campaign, order: Order, reference: string): object {
  if (order.state === 'awarded') {
    order.reference = reference;
    move(campaign, order, 'settled');
  }
  if (order.state !== 'settled') return wrongState(order.state);
  return order.reference === reference ? orderView(campaign, order) : wrongState('settled', order.reference);
}

export function actOnOrder(campaign: Campaign, command: Command<'pay' | 'cancel' | 'refund' | 'settle' | 'conclude'>) {
  const { orderId, ticket } = command;
  const owner = (ticket ?? campaign.orders.find(({ id }) => id === orderId))?.buyerId;
  const caller = command.type === 'cancel' ? (command.ownerId ?? owner) : owner;
  if (owner === undefined || caller !== owner || isForeign(campaign, ticket)) return refused({ code: 'not_found' });

  let order = findOrder(campaign, orderId, ticket);
  if (ticket && order?.erasedTicketId) {
    campaign.world.note("an erased ticket's old id");
    // The shop still reaches the order. It is no longer the buyer's.
    if (command.type === 'cancel' && command.ownerId !== undefined) return refused({ code: 'not_found' });
  }
  if (ticket && command.type === 'cancel') order ??= refuseTicket(campaign, ticket, [{ code: 'cancelled' }]);
  if (!order) return command.type === 'conclude' ? { id: orderId, state: 'queued' } : wrongState('queued');
  switch (command.type) {
    case 'pay':
      return pay(campaign, order, command);
    case 'cancel':
      return cancel(campaign, order);
    case 'refund':
      return refundOrder(campaign, order, command);
    case 'settle':
      return settle(campaign, order, command.reference);
    case 'conclude':
      return orderView(campaign, order);
  }
}

export function formNow(campaign: Campaign, { teamId }: Command<'form'>): object {
  const team = campaign.teams.find(({ id }) => id === teamId);
  if (!team) return refused({ code: 'not_found' });
  if (team.state === 'open' && team.orders.some(({ state }) => state === 'paid')) formTeam(campaign, team);
  return team.state === 'formed' ? teamView(campaign, team) : wrongState(team.state);
}

export function completeRefund(campaign: Campaign, { refundId, reference }: Command<'complete'>): object {
  const due = campaign.refunds.find(({ id }) => id === refundId);
  if (!due) return refused({ code: 'not_found' });
  if (due.reference === null) {
    due.reference = reference;
    for (const order of campaign.orders) if (order.id === due.orderId) order.version++;
    campaign.world.announce('refund.completed', refundView(campaign, due));
  }
  return due.reference === reference ? refundView(campaign, due) : wrongState('completed', due.reference);
}
