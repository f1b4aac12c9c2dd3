import { notFound, Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import type { Needs, Operation } from '../command.js';
import type { Order } from './order.js';

/** What never changes about an order, found before the lock so that one round of loading is enough. */
export type OrderAddress = Pick<Order, 'id' | 'campaignId' | 'buyerId' | 'teamId'>;

export const noOrder = notFound('order');

export const wrongState = ({ state }: Order, wanted: string): Refusal =>
  new Refusal('wrong_state', `The order is ${state}; only ${wanted}.`, { state });

export interface OnOrder<Request> {
  address: OrderAddress;
  request: Request;
}

export function orderOperation<Request, Answer>(steps: {
  /** Called once the order has been loaded, and before that with no order. */
  needs?(needs: Needs, input: OnOrder<Request>, order: Order | undefined): void;
  decide(book: Book, order: Order, request: Request): Answer | Refusal;
}): Operation<OnOrder<Request>, Answer> {
  return {
    weight: () => 2,
    needs(needs, input) {
      const { id, teamId } = input.address;
      if (teamId === null) needs.order(id);
      else needs.team(teamId);
      steps.needs?.(needs, input, needs.book?.orders.get(id));
    },
    decide(book, { address, request }) {
      const order = book.orders.get(address.id);
      return order ? steps.decide(book, order, request) : noOrder;
    },
  };
}
