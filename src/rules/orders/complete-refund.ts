import type { RefundView } from '../../protocol/money.js';
import { notFound } from '../../protocol/problems.js';
import { unchanged } from '../../protocol/unchanged.js';
import type { Operation } from '../command.js';
import { orderById } from './order.js';
import { refuseSecondPayout } from './payout.js';
import { countRefunds, refundById, refundView } from './refund.js';

export const noRefund = notFound('refund');

export const completeRefund: Operation<{ id: string; orderId: string | null; reference: string }, RefundView> = {
  needs({ records }, { id, orderId }) {
    records.ask(refundById, { id });
    if (orderId !== null) records.ask(orderById, { id: orderId });
  },

  decide(book, { id, orderId, reference }) {
    const [refund] = book.find(refundById, { id });
    if (!refund) return noRefund;
    if (refund.state !== 'due') return refuseSecondPayout(refund, reference) ?? unchanged(refundView(refund));
    Object.assign(refund, { state: 'completed', reference, completedAt: book.now, version: refund.version + 1 });
    book.batch.announce('refund.completed', refundView(refund));
    for (const order of orderId === null ? [] : book.find(orderById, { id: orderId })) {
      countRefunds(order, { due: -refund.amount, completed: refund.amount });
      order.version++;
    }
    return refundView(refund);
  },
};
