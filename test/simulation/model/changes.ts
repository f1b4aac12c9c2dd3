// What follows from a command or from the clock, with its events.
import { type Campaign, isActive, moneyLeft, type Order, type Payment, type Refund, type Team } from './records.js';
import { campaignHeading, orderView, refundView, teamView, waveView } from './views.js';

export function announceOrder(campaign: Campaign, order: Order, happening: string = order.state): void {
  order.version++;
  campaign.world.announce(`order.${happening}`, orderView(campaign, order));
}

export function move(campaign: Campaign, order: Order, state: Order['state']): void {
  order.state = state;
  announceOrder(campaign, order);
}

export function confirm(campaign: Campaign, order: Order, byClock = false): void {
  order.confirmedAt = byClock ? 'when seen' : campaign.world.now;
  announceOrder(campaign, order, 'confirmed');
}

function owe(campaign: Campaign, debt: Omit<Refund, 'reference'>): Refund {
  const refund = { ...debt, reference: null };
  campaign.refunds.push(refund);
  campaign.world.announce('refund.due', refundView(campaign, refund));
  return refund;
}

export function giveBack(campaign: Campaign, order: Order, payment: Payment, reason: Refund['reason']): void {
  const { reference: paymentReference, channel, amount } = payment;
  payment.refund = owe(campaign, {
    orderId: order.id,
    payeeId: order.buyerId,
    paymentReference,
    channel,
    amount,
    reason,
  });
}

export const paymentThatPaid = ({ payments }: Order): Payment | undefined =>
  payments.find(({ outcome }) => outcome === 'paid');

export function refundPaid(campaign: Campaign, order: Order, reason: string, restock: boolean): void {
  order.restocked = restock;
  giveBack(campaign, order, paymentThatPaid(order) as Payment, reason);
  move(campaign, order, 'refunded');
}

export function failTeam(campaign: Campaign, team: Team, reason: string): void {
  team.state = 'failed';
  campaign.world.announce('team.failed', teamView(campaign, team));
  for (const order of team.orders) if (order.state === 'paid') refundPaid(campaign, order, reason, true);
}

/** A leader who has no seat among these is followed by whoever paid first, or else by whoever joined first. */
function chooseLeader(team: Team, seats: Order[]): void {
  if (seats.some(({ buyerId }) => buyerId === team.leaderId)) return;
  const paid = seats.filter(({ state }) => state === 'paid');
  const [successor] = [...paid.sort((one, other) => Number(one.paidAt) - Number(other.paidAt)), ...seats];
  team.leaderId = (successor as Order).buyerId;
}

export function formTeam(campaign: Campaign, team: Team, byClock = false): void {
  for (const order of team.orders) {
    if (order.state === 'held') move(campaign, order, 'expired');
    else if (order.state === 'paid') confirm(campaign, order, byClock);
  }
  chooseLeader(team, team.orders.filter(isActive));
  team.state = 'formed';
  campaign.world.announce('team.formed', teamView(campaign, team));
}

export function reviewTeam(campaign: Campaign, team: Team | undefined, byClock = false): void {
  if (team?.state !== 'open') return;
  const seats = team.orders.filter(isActive);
  const paid = seats.filter(({ state }) => state === 'paid').length;
  // A held seat keeps the team open past its deadline, until the hold's own grace is over.
  const timeIsUp = campaign.world.now >= team.expiresAt && paid === seats.length;

  if (paid === campaign.teamSize) formTeam(campaign, team);
  else if (timeIsUp && paid >= (campaign.settings.minTeamSize ?? Infinity)) {
    campaign.world.note('a team that forms short');
    formTeam(campaign, team, byClock);
  } else if (seats.length === 0 || timeIsUp) failTeam(campaign, team, 'team_failed');
  else chooseLeader(team, seats);
}

function startWhatIsDue(campaign: Campaign): void {
  const { id, version, settings, world } = campaign;
  if (!campaign.started && world.now >= settings.startsAt) world.announce('campaign.started', { id, version });
  campaign.started = world.now >= settings.startsAt;
  for (const wave of campaign.waves) {
    if (wave.started || world.now < wave.startsAt || wave.startsAt >= settings.endsAt) continue;
    wave.started = true;
    world.announce('wave.started', { campaignId: id, ...waveView(wave) });
  }
}

export function endIfOver(campaign: Campaign): void {
  const { packet, world } = campaign;
  if (campaign.ended || (world.now < campaign.settings.endsAt && !campaign.voided)) return;
  campaign.ended = true;
  world.announce('campaign.ended', campaignHeading(campaign));
  if (!packet || moneyLeft(campaign, packet) === 0) return;
  packet.returned = moneyLeft(campaign, packet);
  const { senderId: payeeId, fundingReference: paymentReference, returned: amount } = packet;
  owe(campaign, { orderId: null, payeeId, paymentReference, channel: null, amount, reason: 'packet_remainder' });
}

export function followSchedule(campaign: Campaign): void {
  if (campaign.draft || campaign.ended) return;
  startWhatIsDue(campaign);
  endIfOver(campaign);
}

/** The model acts the moment that the clock moves. The ledger acts when it next looks, and nobody may notice. */
export function passTime(campaign: Campaign): void {
  for (const order of campaign.orders) {
    if (order.state === 'held' && campaign.world.now >= Number(order.releasedAt)) move(campaign, order, 'expired');
  }
  for (const team of campaign.teams) reviewTeam(campaign, team, true);
  followSchedule(campaign);
}
