import type { Dialect, TableShape } from '../dialect.js';
import type { Migration } from './migration.js';

const figures = ['won', 'paid', 'units', 'charged', 'refunded'];

const sums = ({ key, integer }: Dialect['types']): TableShape => ({
  name: 'onrush_sales_sums',
  body: [
    `starts_at ${integer} NOT NULL`,
    ...['campaign_id', 'sku', 'currency'].map((name) => `${name} ${key} NOT NULL`),
    ...figures.map((name) => `${name} ${integer} NOT NULL`),
  ],
  key: 'starts_at, campaign_id, sku',
  indexes: [{ name: 'by_campaign', columns: 'campaign_id, starts_at' }],
});

const most = Number.MAX_SAFE_INTEGER;

/** SQLite fails a sum of integers that overflows. */
const moneyOf = (column: string): string => `sum(${column} + 0.0)`;

function byQuarter(time: string, source: string, given: Record<string, string>): string {
  const columns = figures.map((name) => `${given[name] ?? 0} AS ${name}`);
  return `SELECT ${time} - ${time} % 900000 AS starts_at, o.campaign_id, o.sku, o.currency, ${columns.join(', ')}
    FROM ${source} GROUP BY 1, 2, 3, 4`;
}

const ofPaid = (count: string): string => `sum(CASE WHEN p.outcome = 'paid' THEN ${count} ELSE 0 END)`;

const parts = [
  // `IS TRUE` matches no index. Reading all orders is quicker than fetching each by its state.
  byQuarter('o.created_at', "onrush_orders o WHERE (o.state NOT IN ('refused', 'awarded', 'settled')) IS TRUE", {
    won: 'count(*)',
  }),
  // In format 1 a payment charged its amount.
  byQuarter('p.paid_at', 'onrush_payments p JOIN onrush_orders o ON o.id = p.order_id', {
    paid: ofPaid('1'),
    units: ofPaid('o.quantity'),
    charged: moneyOf('p.amount'),
  }),
  byQuarter('r.created_at', 'onrush_refunds r JOIN onrush_orders o ON o.id = r.order_id', {
    refunded: moneyOf('r.amount'),
  }),
];

const totals = figures.map((name) => `CASE WHEN sum(${name}) < ${most} THEN sum(${name}) ELSE ${most} END AS ${name}`);

/** Fills the empty sums from the orders and their money. */
export const sumSales = `INSERT INTO onrush_sales_sums (starts_at, campaign_id, sku, currency, ${figures.join(', ')})
  SELECT * FROM (
    SELECT starts_at, campaign_id, sku, currency, ${totals.join(', ')}
    FROM (${parts.join(' UNION ALL ')}) parts GROUP BY 1, 2, 3, 4
  ) totals WHERE true`;

/** The sums that the sales report reads. */
export const sales: Migration = {
  tables: (types) => [sums(types)],
  steps: (dialect) => [
    { doing: 'making the sums of sales', sql: dialect.createTable(sums(dialect.types)) },
    { doing: 'summing the sales', sql: [`${sumSales} ${dialect.skipExisting('onrush_sales_sums.starts_at')}`] },
  ],
};
