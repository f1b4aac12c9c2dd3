/**
 * What each item sold in each quarter of an hour. Every time zone's days begin on a quarter, so a report adds these up
 * and reads no order. A batch adds to them in its own transaction, under its campaigns' locks, so they are always exact.
 */
import assert from 'node:assert/strict';
import { prepareInsert } from '../database/bulk.js';
import type { Dialect } from '../database/dialect.js';
import type { Slices } from '../database/in-slices.js';
import type { Statement } from '../database/statement.js';
import type { AsLoaded } from '../database/store-changes.js';
import { defineTable, namesOf, type RowOf } from '../database/table.js';
import { isCounted } from '../ledger/rehearsals/set-apart.js';
import { chargeOf, type Order, orders } from '../rules/orders/order.js';
import { payments } from '../rules/orders/payment.js';
import { refunds } from '../rules/orders/refund.js';
import type { RecordType } from '../rules/records/record-type.js';
import type { Records } from '../rules/records/records.js';

export const quarterMs = 15 * 60_000;

export const startOfQuarter = (time: number): number => time - (time % quarterMs);

export const figures = ['won', 'paid', 'units', 'charged', 'refunded'] as const;

/** A sum that has outgrown exact numbers stays at their limit, so that it can never make a payment fail. */
export const mostExact = Number.MAX_SAFE_INTEGER;

export const salesSums = defineTable('onrush_sales_sums', {
  startsAt: 'integer',
  campaignId: 'key',
  sku: 'key',
  currency: 'key',
  won: 'integer',
  paid: 'integer',
  units: 'integer',
  charged: 'integer',
  refunded: 'integer',
});

type Sum = RowOf<typeof salesSums>;

export const rowsOfSales = (campaignId: string): Slices => ({
  table: salesSums.name,
  of: ['campaign_id', campaignId],
  by: 'starts_at',
});

/** A refused ticket won nothing, and a red packet's share is no sale. */
const isSale = ({ state }: Order): boolean => state !== 'refused' && state !== 'awarded' && state !== 'settled';

function sumsOfBatch(records: Records, asLoaded: AsLoaded): Sum[] {
  const made = <Row extends object>(type: RecordType<Row>): Row[] =>
    [...records.loaded(type)].filter((row) => !asLoaded.has(row));
  const sums = new Map<string, Sum>();
  let last: Sum | undefined;
  let ordersById: Map<string, Order> | undefined;

  function orderOf(id: string): Order {
    ordersById ??= new Map([...records.loaded(orders)].map((order) => [order.id, order]));
    return ordersById.get(id) ?? assert.fail('Money moved for an order that was not loaded');
  }

  function sumFor({ campaignId, sku, currency }: Order, time: number): Sum {
    const startsAt = startOfQuarter(time);
    // The orders of a rush all have the same sum, and making its key would be most of the work.
    if (last?.startsAt === startsAt && last.campaignId === campaignId && last.sku === sku) return last;
    const key = `${startsAt} ${campaignId} ${sku}`;
    let sum = sums.get(key);
    if (!sum) {
      sum = { startsAt, campaignId, sku, currency, won: 0, paid: 0, units: 0, charged: 0, refunded: 0 };
      sums.set(key, sum);
    }
    last = sum;
    return sum;
  }

  function countPaid(sum: Sum, { quantity }: Order): void {
    sum.paid++;
    sum.units += quantity;
  }

  for (const order of made(orders).filter(isSale)) {
    const sum = sumFor(order, order.createdAt);
    sum.won++;
    // What is free is paid as it is won, with no payment.
    if (order.paidAt !== null && order.reference === null) countPaid(sum, order);
  }
  for (const payment of made(payments)) {
    const order = orderOf(payment.orderId);
    const sum = sumFor(order, payment.paidAt);
    sum.charged = Math.min(sum.charged + chargeOf(payment), mostExact);
    if (payment.outcome === 'paid') countPaid(sum, order);
  }
  for (const { orderId, createdAt, amount } of made(refunds)) {
    if (orderId === null) continue;
    const sum = sumFor(orderOf(orderId), createdAt);
    sum.refunded = Math.min(sum.refunded + amount, mostExact);
  }
  return [...sums.values()].filter(({ campaignId }) => isCounted(campaignId));
}

/** Gives one statement for a batch that has sold or refunded anything, and else none. */
export function prepareAddSales(dialect: Dialect): (records: Records, asLoaded: AsLoaded) => Statement[] {
  const insert = prepareInsert(dialect, salesSums);
  const ending = dialect.updateExisting(namesOf(salesSums.pick(['startsAt', 'campaignId', 'sku'])), (incoming) =>
    figures.map((name) => {
      const total = `${salesSums.name}.${name} + ${incoming(name)}`;
      return `${name} = CASE WHEN ${total} < ${mostExact} THEN ${total} ELSE ${mostExact} END`;
    }),
  );
  return (records, asLoaded) => {
    const sums = sumsOfBatch(records, asLoaded);
    if (sums.length === 0) return [];
    const { sql, params } = insert(sums);
    return [{ sql: `${sql} ${ending}`, params }];
  };
}
