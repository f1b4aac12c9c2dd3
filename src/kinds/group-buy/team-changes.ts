import type { RefundReason } from '../../protocol/money.js';
import type { Book } from '../../rules/book.js';
import type { Order } from '../../rules/orders/order.js';
import { confirmOrder, moveOrder, refundPaidOrder } from '../../rules/orders/transitions.js';
import { countEmptySeats, emptySeatsOf } from './empty-seats.js';
import { type GroupBuyTerms, hasFreeSeat, seatsOf, type Team, teamView } from './team.js';

/** Those who have paid come first, by when the payment was recorded; then the others, by when they joined. */
function successorAmong(seats: Order[]): Order {
  const rank = (seat: Order): number => seat.paidAt ?? Number.MAX_SAFE_INTEGER;
  return seats.reduce((best, seat) => ((rank(seat) - rank(best) || (seat.id < best.id ? -1 : 1)) < 0 ? seat : best));
}

const leaderAmong = (seats: Order[], { leaderId }: Team): string =>
  seats.some(({ buyerId }) => buyerId === leaderId) ? leaderId : successorAmong(seats).buyerId;

function change(book: Book, team: Team, changes: Partial<Team>): void {
  const emptyBefore = emptySeatsOf(team);
  Object.assign(team, changes);
  team.version++;
  team.listed = team.state === 'open' && !team.isPrivate && hasFreeSeat(team);
  countEmptySeats(book, team, emptySeatsOf(team) - emptyBefore);
}

function close(book: Book, team: Team, state: 'formed' | 'failed', paid = 0): void {
  change(book, team, { state, held: 0, paid, dueAt: null, closedAt: book.now });
  book.batch.announce(`team.${state}`, teamView(team));
}

export function failTeam(book: Book, team: Team, reason: RefundReason): void {
  close(book, team, 'failed');
  for (const seat of seatsOf(book, team)) {
    if (seat.state === 'held') moveOrder(book, seat, 'expired');
    else refundPaidOrder(book, seat, reason, true);
  }
}

/** With those who have paid. Any other seat is given up, and its leader's place with it. */
export function formTeam(book: Book, team: Team): void {
  const seats = seatsOf(book, team);
  const paid = seats.filter(({ state }) => state === 'paid');
  team.leaderId = leaderAmong(paid, team);
  close(book, team, 'formed', paid.length);
  for (const seat of seats) {
    if (seat.state === 'held') moveOrder(book, seat, 'expired');
    else confirmOrder(book, seat);
  }
}

/** Brings an open team into line with its seats and the clock. */
export function reviewTeam(book: Book<GroupBuyTerms>, team: Team): void {
  if (team.state !== 'open') return;
  const seats = seatsOf(book, team);
  const paid = seats.filter(({ state }) => state === 'paid').length;
  const held = seats.length - paid;
  // A hold never outlasts the team by more than its grace, and the team waits for that grace.
  const dueAt = seats.reduce((latest, seat) => Math.max(latest, seat.dueAt ?? 0), team.expiresAt);

  const isDue = dueAt <= book.now;
  if (paid === team.size || (isDue && paid >= (book.campaign.terms.minTeamSize ?? team.size))) formTeam(book, team);
  else if (seats.length === 0 || isDue) failTeam(book, team, 'team_failed');
  else {
    const leaderId = leaderAmong(seats, team);
    book.noteDeadline(dueAt);
    if (held !== team.held || paid !== team.paid || leaderId !== team.leaderId || dueAt !== team.dueAt)
      change(book, team, { held, paid, leaderId, dueAt });
  }
}
