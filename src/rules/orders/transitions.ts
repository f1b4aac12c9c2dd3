import assert from 'node:assert/strict';
import type { RefundReason } from '../../protocol/money.js';
import type { OrderState, OrderView } from '../../protocol/orders.js';
import type { Book } from '../book.js';
import { kindOf } from '../kind.js';
import { countUnits } from '../stock.js';
import { lapse, type Order, orders, orderView } from './order.js';
import { countRefunds, oweRefund } from './refund.js';

interface State {
  /** The states that lead here. A new order starts in a state that has none. */
  from: readonly OrderState[];
  /** The item's counter that the order's units are in. With none, they are available. */
  counter: 'held' | 'sold' | null;
  closed: boolean;
}

/** The only place where an order changes state, and so the only place where stock is taken or returned. */
const states: Record<OrderState, State> = {
  held: { from: [], counter: 'held', closed: false },
  paid: { from: ['held', 'expired'], counter: 'sold', closed: false },
  expired: { from: ['held'], counter: null, closed: true },
  cancelled: { from: ['held'], counter: null, closed: true },
  refunded: { from: ['paid'], counter: 'sold', closed: true },
  refused: { from: [], counter: null, closed: true },
  awarded: { from: [], counter: 'sold', closed: false },
  settled: { from: ['awarded'], counter: 'sold', closed: true },
};

export const canMove = (order: Order, to: OrderState): boolean => states[to].from.includes(order.state);

function count(book: Book, order: Order, sign: 1 | -1): void {
  const counter = order.restocked ? null : states[order.state].counter;
  if (counter !== null) countUnits(book, book.itemOf(order), counter, sign * order.quantity);
}

function countRevenue(book: Book, order: Order, sign: 1 | -1): void {
  if (order.state !== 'paid' && order.state !== 'settled') return;
  const item = book.itemOf(order);
  item.paidOrders += sign;
  // A sum that has outgrown exact numbers stays at their limit, so that it can never make a payment fail.
  const most = Number.MAX_SAFE_INTEGER;
  if (item.revenue < most) item.revenue = Math.min(item.revenue + sign * order.amount, most);
}

function announce(book: Book, order: Order): OrderView {
  const view = orderView(order);
  book.batch.announce(`order.${order.state}`, view);
  return view;
}

export function placeOrder(book: Book, order: Order): OrderView {
  assert(states[order.state].from.length === 0, 'An order cannot start in this state');
  count(book, order, 1);
  if (order.state !== 'refused') book.itemOf(order).wonOrders++;
  book.add(orders, order);
  book.noteDeadline(order.dueAt);
  return announce(book, order);
}

function move(book: Book, order: Order, to: OrderState, changes?: Partial<Order>): void {
  assert(canMove(order, to), 'An order cannot make this move');
  count(book, order, -1);
  countRevenue(book, order, -1);
  Object.assign(order, changes);
  order.state = to;
  order.version++;
  order.dueAt = null;
  order.lapsed = to === 'expired' || to === 'cancelled' ? lapse.yes : lapse.no;
  order.closedAt = states[to].closed ? book.now : null;
  count(book, order, 1);
  countRevenue(book, order, 1);
  announce(book, order);
}

function tellModules(book: Book, order: Order): void {
  for (const module of kindOf(book).modules) module.afterMove?.(book, order);
}

export function moveOrder(
  book: Book,
  order: Order,
  to: Exclude<OrderState, 'refunded'>,
  changes?: Partial<Order>,
): void {
  move(book, order, to, changes);
  tellModules(book, order);
}

export function refundPaidOrder(book: Book, order: Order, reason: RefundReason, restocked: boolean): void {
  countRefunds(order, { due: order.amount });
  move(book, order, 'refunded', { restocked });
  const { id: orderId, buyerId: payeeId, reference: paymentReference, paymentChannel: channel, amount } = order;
  oweRefund(book, { orderId, payeeId, paymentReference, channel, amount, reason });
  tellModules(book, order);
}

/** Tells the shop that a paid order may be shipped. */
export function confirmOrder(book: Book, order: Order): void {
  order.confirmedAt = book.now;
  order.version++;
  book.batch.announce('order.confirmed', orderView(order));
}
