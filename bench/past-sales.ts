import { dayMs } from '../src/protocol/time.js';
import { created, moneyOfOrders, orders, price, termsOf } from './breadth/fill-orders.js';
import { sqlIdOf } from './breadth/history.js';
import { either, insertFrom, numbers, quotient } from './breadth/insert-from.js';
import { fillBySql } from './fill-by-sql.js';
import { createFlashSale } from './shop.js';
import type { Trial } from './trial.js';

const itemsOfSale = 20;
const saleMs = 6 * 3_600_000;

export const pastYear = { from: created - 365 * dayMs, to: created };

/**
 * Sales that are over, spread over `pastYear`. Each sold its items evenly for six hours. Every order was paid, and one in
 * eleven refunded. `idOf('campaign', n)` and `buyerOf(n)` name them. The result passes the audit.
 */
export function pastSales(sales: number, ordersOfSale: number): Trial['fill'] {
  const startOf = (place: string) =>
    `(${pastYear.from} + ${place} * ${Math.floor((pastYear.to - pastYear.from) / sales)})`;
  const sale = quotient('n', ordersOfSale);
  // PostgreSQL gives a quotient 32 bits, which a time outgrows, and `n` has 64.
  const startOfOwn = startOf(`(${sale} + 0 * n)`);
  const count = (state: string) => `sum(${either(`state = '${state}'`, 1, 0)})`;
  const statements = [
    insertFrom('campaigns', numbers(0, sales), {
      ...{ id: sqlIdOf('campaign'), sort_key: sqlIdOf('campaign'), kind: "'flash_sale'", version: 1 },
      ...{ created_at: startOf('n'), starts_at: startOf('n'), ends_at: `${startOf('n')} + ${saleMs}` },
      ...{ paused: 0, listed: 1, ended: 1, refund_paid: 0, highest_limit: 1, terms: termsOf('pattern') },
    }),
    orders(0, sales * ordersOfSale, sqlIdOf('campaign', sale), either('n % 11 = 0', "'refunded'", "'paid'"), {
      sku: `CONCAT('item-', n % ${itemsOfSale})`,
      created_at: `${startOfOwn} + n % ${ordersOfSale} * ${Math.floor(saleMs / ordersOfSale)}`,
    }),
    ...moneyOfOrders,
    insertFrom('items', 'FROM onrush_orders GROUP BY campaign_id, sku', {
      ...{ campaign_id: 'campaign_id', sku: 'sku', place: 0, price, stock: 'count(*)', held: 0, sold: count('paid') },
      ...{ won_orders: 'count(*)', paid_orders: count('paid'), revenue: `${count('paid')} * ${price}` },
    }),
  ];
  const setUp = (url: string) => createFlashSale(url, 'pattern');
  return (name, database) => fillBySql(name, database, { setUp, rows: sales * ordersOfSale, statements });
}
