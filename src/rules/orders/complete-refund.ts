import type { RefundView } from '../../protocol/money.js';
import { notFound } from '../../protocol/problems.js';
import type { Operation } from '../command.js';
import { refuseSecondPayout } from './payout.js';
import { refundById, refundView } from './refund.js';

export const noRefund = notFound('refund');

export const completeRefund: Operation<{ id: string; reference: string }, RefundView> = {
  needs: ({ records }, { id }) => records.ask(refundById, { id }),

  decide(book, { id, reference }) {
    const [refund] = book.find(refundById, { id });
    if (!refund) return noRefund;
    if (refund.state === 'due') {
      Object.assign(refund, { state: 'completed', reference, completedAt: book.now, version: refund.version + 1 });
      book.batch.announce('refund.completed', refundView(refund));
    }
    return refuseSecondPayout(refund, reference) ?? refundView(refund);
  },
};
