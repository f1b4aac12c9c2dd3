import type { Dialect, TableShape } from '../../dialect.js';

const moved = ['fund', 'awarded', 'returned', 'best_amount', 'best_order_id'];

export const packetTable = ({ key, integer }: Dialect['types']): TableShape => ({
  name: 'onrush_packets',
  body: [
    `campaign_id ${key} NOT NULL`,
    `fund ${integer} NOT NULL`,
    `awarded ${integer} NOT NULL`,
    `returned ${integer} NOT NULL`,
    `best_amount ${integer} NOT NULL`,
    `best_order_id ${key}`,
    'CHECK (awarded >= 0 AND returned >= 0 AND awarded + returned <= fund)',
  ],
  key: 'campaign_id',
});

export const itemTable = ({ key, text, integer }: Dialect['types'], name = 'onrush_items'): TableShape => ({
  name,
  body: [
    `campaign_id ${key} NOT NULL`,
    `sku ${key} NOT NULL`,
    `place ${integer} NOT NULL`,
    `title ${text}`,
    `price ${integer} NOT NULL`,
    `list_price ${integer}`,
    `stock ${integer} NOT NULL`,
    `held ${integer} NOT NULL`,
    `sold ${integer} NOT NULL`,
    `won_orders ${integer} NOT NULL`,
    `paid_orders ${integer} NOT NULL`,
    `revenue ${integer} NOT NULL`,
    'CHECK (held >= 0 AND sold >= 0 AND held + sold <= stock)',
  ],
  key: 'campaign_id, sku',
});

export const packets = (dialect: Dialect): string[] => [
  ...dialect.createTable(packetTable(dialect.types)),
  `INSERT INTO onrush_packets SELECT campaign_id, ${moved.join(', ')} FROM onrush_items WHERE sku = ''`,
  ...dialect.createTable(itemTable(dialect.types, 'onrush_new_items')),
  `INSERT INTO onrush_new_items
    SELECT campaign_id, sku, place, title, price, list_price, stock, held, sold, won_orders, paid_orders, revenue
    FROM onrush_items`,
  'DROP TABLE onrush_items',
  'ALTER TABLE onrush_new_items RENAME TO onrush_items',
];
