import type { PaymentView } from '../../protocol/money.js';
import { toTimestamp } from '../timestamps.js';

export interface Payment extends Omit<PaymentView, 'paidAt' | 'createdAt'> {
  paidAt: number;
  createdAt: number;
}

export const paymentView = (payment: Payment): PaymentView => ({
  ...payment,
  paidAt: toTimestamp(payment.paidAt),
  createdAt: toTimestamp(payment.createdAt),
});
