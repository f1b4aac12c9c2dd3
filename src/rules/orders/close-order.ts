import type { OrderView, RefundedOrder } from '../../protocol/orders.js';
import { kindOf } from '../kinds.js';
import { orderView } from './order.js';
import { orderOperation, wrongState } from './order-operation.js';
import { type Refund, refundPaidOrder, refundView } from './refund.js';
import { canMove, moveOrder } from './transitions.js';

// Each of these, repeated, finds the order in the state that it asks for and changes nothing.

export const cancelOrder = orderOperation<undefined, OrderView>({
  fromCrowd: true,

  decide(book, order) {
    if (order.state !== 'cancelled') {
      if (!canMove(order, 'cancelled')) return wrongState(order, 'a held order can be cancelled');
      moveOrder(book, order, 'cancelled');
      kindOf(book.campaign).afterMove?.(book, order);
    }
    return orderView(order);
  },
});

export const refundOrder = orderOperation<{ restock: boolean }, RefundedOrder>({
  needs: (needs, { address }) => needs.refundsOfOrder(address.id),

  decide(book, order, { restock }) {
    if (order.state !== 'refunded') {
      if (!canMove(order, 'refunded')) return wrongState(order, 'a paid order can be refunded');
      refundPaidOrder(book, order, 'requested', restock);
      kindOf(book.campaign).afterMove?.(book, order);
    }
    return { ...orderView(order), refund: refundView(book.refundOfPayment(order.id, order.reference) as Refund) };
  },
});

export const settleOrder = orderOperation<{ reference: string }, OrderView>({
  decide(book, order, { reference }) {
    if (order.state !== 'settled') {
      if (!canMove(order, 'settled')) return wrongState(order, 'an awarded share can be settled');
      moveOrder(book, order, 'settled', { reference });
    }
    return orderView(order);
  },
});
