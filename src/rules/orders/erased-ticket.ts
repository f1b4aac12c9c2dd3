/**
 * A ticket's id spells its buyer, so erasure gives its row another. The old id must then lead to that row. Or else it would
 * pass for a ticket that was never decided: its refusal would name the buyer again, and a repeated payment would count twice.
 */
import { limits } from '../../protocol/limits.js';
import { notFound } from '../../protocol/problems.js';
import { dayMs } from '../../protocol/time.js';
import type { Book } from '../book.js';
import { isOver } from '../campaigns/campaign.js';
import type { Needs } from '../kind.js';
import { orderById } from './order.js';
import { deadlineOf, type Ticket } from './ticket.js';

/** The time and the random part, with which a ticket's id begins. */
export const ticketHeadLength = 16;

/** How the id of each of the buyer's tickets ends. */
export const ticketEndingOf = (buyerId: string): string => `.${Buffer.from(buyerId).toString('base64url')}`;

/** The signature would let a guess at the buyer be checked. */
export const erasedIdOf = (ticketId: string): string => `${ticketId.slice(0, ticketHeadLength)}.erased`;

export const ticketErased = notFound('order');

/** Erasure leaves alone a ticket that could still win. So a rush need not look, unless its sale has been reopened. */
const mayBeErased = (book: Book, ticket: Ticket): boolean =>
  (book.now >= deadlineOf(ticket) || isOver(book.campaign, book.now) || book.campaign.endedAt !== null) &&
  book.find(orderById, ticket).length === 0;

export function askIfErased({ records, book }: Needs, ticket: Ticket): void {
  if (book && mayBeErased(book, ticket)) records.ask(orderById, { id: erasedIdOf(ticket.id) });
}

export const isErased = (book: Book, ticket: Ticket): boolean =>
  mayBeErased(book, ticket) && book.find(orderById, { id: erasedIdOf(ticket.id) }).length > 0;

/** Its refusal may have been discarded, and is not written again. */
export const isForgotten = (book: Book, ticket: Ticket): boolean =>
  ticket.issuedAt < book.now - limits.ticketDays * dayMs && book.find(orderById, ticket).length === 0;
