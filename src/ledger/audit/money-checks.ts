import type { Check } from '../../rules/check.js';

export const moneyChecks: Check[] = [
  {
    name: 'payment',
    figures: ['payment', 'orderId', 'orderState', 'refund'],
    sql: (within) => `
      SELECT p.campaign_id, p.id, p.amount, p.order_id, COALESCE(o.state, 'missing'), COALESCE(r.amount, 0)
      FROM onrush_payments p
      LEFT JOIN onrush_orders o ON o.id = p.order_id
      LEFT JOIN onrush_refunds r ON r.order_id = p.order_id AND r.payment_reference = p.reference
      WHERE ${within('p.campaign_id')} AND CASE
        WHEN o.state = 'paid' AND o.reference = p.reference THEN r.id IS NOT NULL OR o.amount <> p.amount OR p.outcome <> 'paid'
        ELSE r.id IS NULL OR r.amount <> p.amount OR o.id IS NULL
          OR (p.outcome = 'paid' AND (o.state <> 'refunded' OR o.reference IS NULL OR o.reference <> p.reference))
      END`,
    explain: (amount, orderId, state, refunded) =>
      `A payment of ${amount} must either pay its order or be refunded in full. Order ${orderId} is ${state}, and ${refunded} is refunded.`,
  },
  {
    name: 'paid_order',
    figures: ['orderState'],
    // `IS TRUE` matches no index. Most orders are paid, so reading all is quicker than fetching each by its state.
    sql: (within) => `
      SELECT o.campaign_id, o.id, o.state FROM onrush_orders o
      LEFT JOIN onrush_payments p ON p.order_id = o.id AND p.reference = o.reference
      WHERE (o.state IN ('paid', 'refunded')) IS TRUE AND p.id IS NULL AND ${within('o.campaign_id')}`,
    explain: (state) => `The order is ${state}, and has no payment.`,
  },
  {
    name: 'refund',
    figures: ['refund'],
    sql: (within) => `
      SELECT r.campaign_id, r.id, r.amount FROM onrush_refunds r
      LEFT JOIN onrush_payments p ON p.order_id = r.order_id AND p.reference = r.payment_reference
      WHERE r.order_id IS NOT NULL AND p.id IS NULL AND ${within('r.campaign_id')}`,
    explain: (amount) => `A refund of ${amount} has no payment.`,
  },
];
