import { type Check, sumIf } from './check.js';

// The counters and the orders are summed side by side rather than joined, so that an order with no item shows too.
const counted = (within: (column: string) => string): string => `
  SELECT campaign_id, sku, stock, held, sold, fund, awarded, returned,
    0 AS in_holds, 0 AS in_sales, 0 AS in_shares, 0 AS in_refunds
  FROM onrush_items WHERE ${within('campaign_id')}
  UNION ALL
  SELECT campaign_id, sku, 0, 0, 0, 0, 0, 0,
    ${sumIf("state = 'held'", 'quantity')},
    ${sumIf("state IN ('paid', 'awarded', 'settled') OR (state = 'refunded' AND restocked = 0)", 'quantity')},
    ${sumIf("state IN ('awarded', 'settled')", 'amount')}, 0
  FROM onrush_orders WHERE ${within('campaign_id')} GROUP BY campaign_id, sku
  UNION ALL
  SELECT campaign_id, '', 0, 0, 0, 0, 0, 0, 0, 0, 0, amount
  FROM onrush_refunds WHERE order_id IS NULL AND ${within('campaign_id')}`;

const isPaid = "state IN ('paid', 'settled')";

export const stockChecks: Check[] = [
  {
    name: 'stock',
    sql: (within) => `
      SELECT campaign_id, sku, sum(stock), sum(held), sum(sold), sum(in_holds), sum(in_sales),
        sum(fund), sum(awarded), sum(returned), sum(in_shares), sum(in_refunds)
      FROM (${counted(within)}) counted GROUP BY campaign_id, sku
      HAVING sum(held) <> sum(in_holds) OR sum(sold) <> sum(in_sales) OR sum(in_holds) + sum(in_sales) > sum(stock)
        OR sum(awarded) <> sum(in_shares) OR sum(returned) <> sum(in_refunds)
        OR sum(in_shares) + sum(in_refunds) > sum(fund)
        OR ((sum(in_sales) = sum(stock) OR sum(in_refunds) > 0) AND sum(in_shares) + sum(in_refunds) < sum(fund))`,
    explain: (stock, held, sold, inHolds, inSales, fund, awarded, returned, inShares, inRefunds) =>
      `Of a stock of ${stock}, the counters say ${held} held and ${sold} sold; the orders say ${inHolds} and ${inSales}.` +
      (fund === '0'
        ? ''
        : ` Of a total of ${fund}, the counters say ${awarded} awarded and ${returned} returned; the rows say ${inShares} and ${inRefunds}.`),
  },
  {
    name: 'totals',
    sql: (within) => `
      SELECT campaign_id, sku, sum(won_orders), sum(paid_orders), sum(revenue), sum(wins), sum(sales), sum(takings)
      FROM (
        SELECT campaign_id, sku, won_orders, paid_orders, revenue, 0 AS wins, 0 AS sales, 0 AS takings
        FROM onrush_items WHERE ${within('campaign_id')}
        UNION ALL
        SELECT campaign_id, sku, 0, 0, 0, ${sumIf("state <> 'refused'", '1')}, ${sumIf(isPaid, '1')}, ${sumIf(isPaid, 'amount')}
        FROM onrush_orders WHERE ${within('campaign_id')} GROUP BY campaign_id, sku
      ) counted GROUP BY campaign_id, sku
      HAVING sum(won_orders) <> sum(wins) OR sum(paid_orders) <> sum(sales)
        OR (sum(revenue) <> sum(takings) AND sum(revenue) < ${Number.MAX_SAFE_INTEGER})`,
    explain: (won, paid, revenue, wins, sales, takings) =>
      `The counters say ${won} orders won and ${paid} paid, for ${revenue}; the orders say ${wins}, ${sales} and ${takings}.`,
  },
  {
    name: 'buyer_limit',
    sql: (within) => `
      SELECT taken.campaign_id, buyer_id, units, highest_limit
      FROM (
        SELECT campaign_id, buyer_id, sum(quantity) AS units FROM onrush_orders
        WHERE state IN ('held', 'paid', 'awarded', 'settled') AND ${within('campaign_id')}
        GROUP BY campaign_id, buyer_id HAVING sum(quantity) > 1
      ) taken JOIN onrush_campaigns c ON c.id = taken.campaign_id
      WHERE units > highest_limit`,
    explain: (units, limit) => `The buyer has ${units} units, and the limit is ${limit}.`,
  },
  {
    name: 'deadline',
    sql: (within) => `
      SELECT o.campaign_id, o.id FROM onrush_orders o JOIN onrush_campaigns c ON c.id = o.campaign_id
      WHERE o.state = 'held' AND ${within('o.campaign_id')} AND c.void_cursor IS NULL
        AND (o.due_at IS NULL OR c.due_at IS NULL OR c.due_at > o.due_at)`,
    explain: () => 'No sweep will release this hold on time, so its stock is stranded.',
  },
  {
    name: 'packet_remainder',
    sql: (within) => `
      SELECT i.campaign_id, i.sku, fund - awarded - returned FROM onrush_items i JOIN onrush_campaigns c ON c.id = i.campaign_id
      WHERE c.ended = 1 AND fund > awarded + returned AND ${within('i.campaign_id')}`,
    explain: (amount) => `The packet has ended, and ${amount} of it is neither awarded nor returned.`,
  },
];
