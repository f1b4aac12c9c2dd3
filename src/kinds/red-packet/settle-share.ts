import type { OrderView } from '../../protocol/orders.js';
import { orderView } from '../../rules/orders/order.js';
import { orderOperation, wrongState } from '../../rules/orders/order-operation.js';
import { refuseSecondPayout } from '../../rules/orders/payout.js';
import { canMove, moveOrder } from '../../rules/orders/transitions.js';

export const settleShare = orderOperation<{ reference: string }, OrderView>({
  movesMoney: true,

  decide(book, order, { reference }) {
    if (order.state !== 'settled') {
      if (!canMove(order, 'settled')) return wrongState(order, 'an awarded share can be settled');
      moveOrder(book, order, 'settled', { reference });
    }
    return refuseSecondPayout(order, reference) ?? orderView(order);
  },
});
