import type { RefundReason } from '../../protocol/money.js';
import type { Book } from '../../rules/book.js';
import type { Order } from '../../rules/orders/order.js';
import { confirmOrder, moveOrder, refundPaidOrder } from '../../rules/orders/transitions.js';
import { hasFreeSeat, seatsOf, type Team, teamView } from './team.js';

/** Those who have paid come first, by when the payment was recorded; then the others, by when they joined. */
function successorAmong(seats: Order[]): Order {
  const rank = (seat: Order): number => seat.paidAt ?? Number.MAX_SAFE_INTEGER;
  return seats.reduce((best, seat) => ((rank(seat) - rank(best) || (seat.id < best.id ? -1 : 1)) < 0 ? seat : best));
}

function close(book: Book, team: Team, state: 'formed' | 'failed'): void {
  const paid = state === 'formed' ? team.size : 0;
  Object.assign(team, {
    state,
    held: 0,
    paid,
    listed: false,
    dueAt: null,
    closedAt: book.now,
    version: team.version + 1,
  });
  book.batch.announce(`team.${state}`, teamView(team));
}

export function failTeam(book: Book, team: Team, reason: RefundReason): void {
  close(book, team, 'failed');
  for (const seat of seatsOf(book, team)) {
    if (seat.state === 'held') moveOrder(book, seat, 'expired');
    else refundPaidOrder(book, seat, reason, true);
  }
}

function formTeam(book: Book, team: Team, seats: Order[]): void {
  close(book, team, 'formed');
  for (const seat of seats) confirmOrder(book, seat);
}

/** Brings an open team into line with its seats and the clock. It is the only way in which a team forms. */
export function reviewTeam(book: Book, team: Team): void {
  if (team.state !== 'open') return;
  const seats = seatsOf(book, team);
  const paid = seats.filter(({ state }) => state === 'paid').length;
  const held = seats.length - paid;
  // A hold never outlasts the team by more than its grace, and the team waits for that grace.
  const dueAt = seats.reduce((latest, seat) => Math.max(latest, seat.dueAt ?? 0), team.expiresAt);

  if (paid === team.size) formTeam(book, team, seats);
  else if (seats.length === 0 || dueAt <= book.now) failTeam(book, team, 'team_failed');
  else {
    const leaderId = seats.some(({ buyerId }) => buyerId === team.leaderId)
      ? team.leaderId
      : successorAmong(seats).buyerId;
    book.noteDeadline(dueAt);
    if (held === team.held && paid === team.paid && leaderId === team.leaderId && dueAt === team.dueAt) return;
    Object.assign(team, { held, paid, leaderId, dueAt, version: team.version + 1 });
    team.listed = !team.isPrivate && hasFreeSeat(team);
  }
}
