import type { OrderView } from '../../protocol/orders.js';
import { unchanged } from '../../protocol/unchanged.js';
import { orderView } from '../../rules/orders/order.js';
import { orderOperation, wrongState } from '../../rules/orders/order-operation.js';
import { refuseSecondPayout } from '../../rules/orders/payout.js';
import { canMove, moveOrder } from '../../rules/orders/transitions.js';
import { noteReference } from './reference.js';

export const settleShare = orderOperation<{ reference: string }, OrderView>({
  movesMoney: true,

  decide(book, order, { reference }) {
    if (order.state === 'settled') return refuseSecondPayout(order, reference) ?? unchanged(orderView(order));
    if (!canMove(order, 'settled')) return wrongState(order, 'an awarded share can be settled');
    moveOrder(book, order, 'settled', { reference });
    noteReference(book, reference, order.id);
    return orderView(order);
  },
});
