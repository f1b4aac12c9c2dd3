import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { makeOrder, type Order } from './order.js';
import { deadlineOf, type Ticket } from './ticket.js';
import { placeOrder } from './transitions.js';

export const timedOut = new Refusal('busy', 'The claim did not get its turn in time. Claim again.');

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
