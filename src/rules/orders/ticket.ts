import { limits } from '../../protocol/limits.js';
import type { TicketView } from '../../protocol/orders.js';
import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { toTimestamp } from '../timestamps.js';
import { makeOrder, type Order } from './order.js';
import { placeOrder } from './transitions.js';

/**
 * A claim in the queue. Nothing is stored for it, and all of this can be read from its id. The first row that is
 * written under that id is its outcome.
 */
export interface Ticket {
  id: string;
  campaignId: string;
  buyerId: string;
  issuedAt: number;
}

export const timedOut = new Refusal('busy', 'The claim did not get its turn in time. Claim again.');

export const deadlineOf = ({ issuedAt }: Ticket): number => issuedAt + limits.ticketSeconds * 1000;

export const ticketView = (ticket: Ticket): TicketView => ({
  id: ticket.id,
  campaignId: ticket.campaignId,
  buyerId: ticket.buyerId,
  state: 'queued',
  createdAt: toTimestamp(ticket.issuedAt),
  decideBy: toTimestamp(deadlineOf(ticket)),
});

/** The row keeps no idempotency key, as a refusal must not stand in the way of a later win. */
export function refuseTicket(
  book: Book,
  { id, buyerId, issuedAt }: Ticket,
  { code, detail, particulars }: Refusal,
  asked = { sku: '', quantity: 0 },
): Order {
  const order = makeOrder(book, { id, buyerId, ...asked, amount: 0, state: 'refused' });
  order.refusal = { code, detail, particulars };
  order.createdAt = issuedAt;
  order.closedAt = book.now;
  placeOrder(book, order);
  return order;
}

export const refuseIfLate = (book: Book, ticket: Ticket): Order | undefined =>
  book.now >= deadlineOf(ticket) ? refuseTicket(book, ticket, timedOut) : undefined;
