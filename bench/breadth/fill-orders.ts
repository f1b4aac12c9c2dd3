import { sumSales } from '../../src/database/migrations/002-sales.js';
import { dayMs } from '../../src/protocol/time.js';
import { sqlBuyerOf, sqlIdOf, timeOf } from './history.js';
import { type Cells, either, insertFrom, numbers } from './insert-from.js';

export const created = timeOf(0);
export const later = Date.now() + 30 * dayMs;
export const price = 100;

export const termsOf = (id: string): string => `(SELECT terms FROM onrush_campaigns WHERE id = '${id}')`;

/** `state` and the other cells are SQL, in which `n` is the order's number. */
export function orders(from: number, to: number, campaign: string, state: string, cells: Cells = {}): string {
  const source = `(SELECT n, ${state} AS state ${numbers(from, to)}) made`;
  const isPaid = "state IN ('paid', 'refunded')";
  const isRefunded = "state = 'refunded'";
  const isShare = "state IN ('awarded', 'settled')";
  return insertFrom('orders', `FROM ${source}`, {
    id: sqlIdOf('order'),
    campaign_id: campaign,
    buyer_id: sqlBuyerOf(),
    sku: either(isShare, "''", "'item'"),
    quantity: 1,
    amount: price,
    currency: "'CNY'",
    state: 'state',
    version: 1,
    created_at: created,
    expires_at: either(`NOT ${isShare}`, later),
    due_at: either("state = 'held'", later),
    lapsed: either("state IN ('expired', 'cancelled')", 1, 0),
    restocked: either(isRefunded, 1, 0),
    has_payments: either(isPaid, 1, 0),
    reference: either(isPaid, "CONCAT('payment-', n)"),
    paid_at: either(isPaid, created),
    confirmed_at: either(isPaid, created),
    refunded_quantity: either(isRefunded, 1),
    refunded_amount: either(isRefunded, price),
    refunds_due: either(isRefunded, 0),
    refunds_completed: either(isRefunded, price),
    ...cells,
  });
}

const money = {
  campaign_id: 'campaign_id',
  order_id: 'id',
  amount: 'amount',
  currency: 'currency',
  created_at: 'created_at',
};

export const paymentsOfOrders = insertFrom('payments', 'FROM onrush_orders WHERE has_payments = 1', {
  ...money,
  id: "REPLACE(id, 'ox', 'px')",
  buyer_id: 'buyer_id',
  reference: 'reference',
  outcome: "'paid'",
  paid_at: 'created_at',
});

/** The payments and refunds that the stored orders have had, and the sums of all their sales. */
export const moneyOfOrders = [
  paymentsOfOrders,
  insertFrom('refunds', "FROM onrush_orders WHERE state = 'refunded'", {
    ...money,
    id: "REPLACE(id, 'ox', 'rx')",
    payee_id: 'buyer_id',
    payment_reference: 'reference',
    reason: "'requested'",
    state: "'completed'",
    version: 2,
    quantity: 1,
  }),
  sumSales,
];
