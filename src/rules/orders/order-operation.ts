import { notFound, Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import type { Needs, Operation } from '../command.js';
import type { Order } from './order.js';
import { refuseIfLate, type Ticket } from './ticket.js';

/** What never changes about an order, found before the lock so that one round of loading is enough. */
export type OrderAddress = Pick<Order, 'id' | 'campaignId' | 'buyerId' | 'teamId'> & {
  /** Set if the id is a ticket's, which may have no row yet. */
  ticket?: Ticket;
};

export const noOrder = notFound('order');

export const wrongState = ({ state }: { state: string }, wanted: string): Refusal =>
  new Refusal('wrong_state', `The order is ${state}; only ${wanted}.`, { state });

const stillQueued = wrongState({ state: 'queued' }, 'reading and cancelling are possible');

export interface OnOrder<Request> {
  address: OrderAddress;
  request: Request;
}

export function orderOperation<Request, Answer>(steps: {
  /** Called once the order has been loaded, and before that with no order. */
  needs?(needs: Needs, input: OnOrder<Request>, order: Order | undefined): void;
  decide(book: Book, order: Order, request: Request): Answer | Refusal;
  /** Called instead of `decide` for a ticket that is still waiting. Without it, the answer is `wrong_state`. */
  decideQueued?(book: Book, ticket: Ticket): Answer;
}): Operation<OnOrder<Request>, Answer> {
  return {
    weight: () => 2,
    team: ({ address }) => address.teamId,
    needs(needs, input) {
      const { id, teamId } = input.address;
      needs.order(id);
      if (teamId !== null) needs.team(teamId);
      steps.needs?.(needs, input, needs.book?.orders.get(id));
    },
    decide(book, { address, request }) {
      const { id, ticket } = address;
      const order = book.orders.get(id) ?? (ticket && refuseIfLate(book, ticket));
      if (order) return steps.decide(book, order, request);
      return ticket ? (steps.decideQueued?.(book, ticket) ?? stillQueued) : noOrder;
    },
  };
}
