import type { Dialect, TableShape } from '../dialect.js';
import { ledgerTables } from './001-first-format/ledger-tables.js';
import type { Migration, Step } from './migration.js';

const addedToOrders = ({ integer }: Dialect['types']): string[] =>
  ['refunds_due', 'refunds_completed', 'expired_at'].map((name) => `${name} ${integer}`);

function tables(types: Dialect['types']): TableShape[] {
  const orders = ledgerTables(types).find(({ name }) => name === 'onrush_orders') as TableShape;
  return [{ ...orders, body: [...orders.body, ...addedToOrders(types)] }];
}

const addColumn = (table: string, column: string): Step => {
  const makes = `${table}.${column.split(' ')[0]}`;
  return { doing: `adding ${makes}`, sql: [`ALTER TABLE ${table} ADD COLUMN ${column}`], makes };
};

const ofOrder = 'FROM onrush_refunds r WHERE r.order_id = onrush_orders.id';

const sumOf = (state: string): string => `(SELECT sum(CASE WHEN r.state = '${state}' THEN r.amount END) ${ofOrder})`;

/** Each step of an order moved its version. A paid one with a step too many had expired first. */
const wasRevived = `paid_at IS NOT NULL AND version > 2
  + CASE WHEN confirmed_at IS NULL THEN 0 ELSE 1 END + CASE WHEN state = 'refunded' THEN 1 ELSE 0 END`;

/** What it takes to trace an order and its money. */
export const traces: Migration = {
  tables,
  steps: ({ types }) => [
    ...addedToOrders(types).map((column) => addColumn('onrush_orders', column)),
    {
      doing: "summing the orders' refunds",
      sql: `UPDATE onrush_orders SET refunds_due = ${sumOf('due')}, refunds_completed = ${sumOf('completed')},
          expired_at = CASE WHEN ${wasRevived} THEN expires_at END
        WHERE id > ? AND id <= ? AND has_payments = 1 AND (${wasRevived} OR (SELECT count(*) ${ofOrder}) > 0)`,
      over: ['onrush_orders', 'id'],
    },
  ],
};
