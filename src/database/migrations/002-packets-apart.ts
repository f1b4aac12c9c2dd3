import type { Dialect, TableShape } from '../dialect.js';
import { ledgerTables } from './001-first-format/ledger-tables.js';
import type { Migration } from './migration.js';

const oldItems = 'onrush_items_of_format_1';

const isOfMoney = (line: string): boolean => /\b(fund|awarded|returned|best_amount|best_order_id)\b/.test(line);

function tables(types: Dialect['types']): [items: TableShape, packets: TableShape] {
  const { key, text, integer } = types;
  const items = ledgerTables(types).find(({ name }) => name === 'onrush_items') as TableShape;
  const money = [`campaign_id ${key} NOT NULL`, ...items.body.filter(isOfMoney)];
  const body = [
    ...items.body.filter((line) => !isOfMoney(line) && !line.startsWith('CHECK')),
    `image_url ${text}`,
    `per_buyer_limit ${integer}`,
    `highest_limit ${integer}`,
    `unreleased ${integer} NOT NULL DEFAULT 0`,
    `stamp ${integer} NOT NULL DEFAULT 0`,
    'CHECK (unreleased >= 0 AND held >= 0 AND sold >= 0 AND unreleased + held + sold <= stock)',
  ];
  return [
    { ...items, body },
    { name: 'onrush_packets', body: money, key: 'campaign_id' },
  ];
}

function fill({ skipExisting, types }: Dialect, { name, body }: TableShape, condition = ''): string {
  const old = ledgerTables(types).find((table) => table.name === 'onrush_items')?.body;
  const columns = body.flatMap((line) => (old?.includes(line) && /^[a-z_]+/.exec(line)) || []).join(', ');
  const slice = `SELECT ${columns} FROM ${oldItems} WHERE campaign_id > ? AND campaign_id <= ? ${condition}`;
  return `INSERT INTO ${name} (${columns}) SELECT * FROM (${slice}) slice WHERE true ${skipExisting(`${name}.campaign_id`)}`;
}

/** A red packet's money leaves the items, which are made anew with their new columns, as SQLite cannot change a CHECK. */
export const packetsApart: Migration = {
  tables,
  steps(dialect) {
    const [items, packets] = tables(dialect.types);
    const over: [string, string] = [oldItems, 'campaign_id'];
    return [
      // Format 1 has no fence, but each of its batches reads the items' money before it decides. This waits for the
      // batches in flight, and none can read those columns again.
      {
        doing: 'stopping the sales of format 1',
        sql: [`ALTER TABLE onrush_items RENAME TO ${oldItems}`],
        makes: oldItems,
      },
      { doing: 'making the new items', sql: dialect.createTable(items) },
      { doing: 'making the packets', sql: dialect.createTable(packets) },
      { doing: 'moving the items', sql: fill(dialect, items), over },
      { doing: "moving the packets' money", sql: fill(dialect, packets, "AND sku = ''"), over },
      { doing: 'dropping the old items', sql: [`DROP TABLE IF EXISTS ${oldItems}`] },
      {
        // They have no idempotency key, and so cannot collide in the buyers' index.
        doing: 'setting refused tickets apart',
        sql: "UPDATE onrush_orders SET lapsed = 2 WHERE id > ? AND id <= ? AND state = 'refused' AND lapsed <> 2",
        over: ['onrush_orders', 'id'],
      },
    ];
  },
};
