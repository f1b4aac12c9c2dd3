import { prepareInsert, prepareUpdate, type WriteRows } from '../../database/bulk.js';
import type { Dialect } from '../../database/dialect.js';
import type { Statement } from '../../database/statement.js';
import type { Table } from '../../database/table.js';
import type { Item } from '../../rules/campaigns/item.js';
import { eventBatches, packEvents } from '../events/event-batches.js';
import { campaigns, items, orders, payments, refunds, requestKeys, teams } from '../tables.js';
import type { Loaded } from './load-batch.js';

const rowsPerStatement = 1000;

export interface Saving {
  statements: Statement[];
  /** The id of a row that exists if, and only if, these statements were committed. */
  receipt: string | undefined;
}

export type SaveBatch = (loaded: Loaded) => Saving;

export function prepareSave(dialect: Dialect): SaveBatch {
  const insert = <Row extends object>(table: Table<Row>): WriteRows<Row> => prepareInsert(dialect, table);
  const inserts = {
    campaigns: insert(campaigns),
    items: insert(items),
    orders: insert(orders),
    teams: insert(teams),
    payments: insert(payments),
    refunds: insert(refunds),
    requestKeys: insert(requestKeys),
    events: insert(eventBatches),
  };
  const updates = {
    campaigns: prepareUpdate(dialect, campaigns, {
      by: ['id'],
      set: [
        'version',
        'startsAt',
        'endsAt',
        'paused',
        'listed',
        'ended',
        'voidedAt',
        'refundPaid',
        'voidCursor',
        'highestLimit',
        'dueAt',
        'terms',
      ],
    }),
    // Counters move by differences under the table's CHECK, so the database would stop an oversale by itself.
    items: prepareUpdate(dialect, items, {
      by: ['campaignId', 'sku'],
      set: ['title', 'price', 'listPrice', 'stock', 'returned', 'bestAmount', 'bestOrderId'],
      add: ['held', 'sold', 'awarded'],
    }),
    orders: prepareUpdate(dialect, orders, {
      by: ['id'],
      set: [
        'state',
        'version',
        'dueAt',
        'lapsed',
        'restocked',
        'reference',
        'paymentChannel',
        'paidAt',
        'confirmedAt',
        'closedAt',
      ],
    }),
    teams: prepareUpdate(dialect, teams, {
      by: ['id'],
      set: ['state', 'version', 'held', 'paid', 'listed', 'leaderId', 'dueAt', 'closedAt'],
    }),
    refunds: prepareUpdate(dialect, refunds, { by: ['id'], set: ['state', 'version', 'reference', 'completedAt'] }),
  };

  return ({ batch, itemsAsLoaded }) => {
    const statements: Statement[] = [];
    const write = <Row>(writeRows: WriteRows<Row>, records: Iterable<Row>, most = rowsPerStatement): void => {
      const rows = [...records];
      for (let from = 0; from < rows.length; from += most) statements.push(writeRows(rows.slice(from, from + most)));
    };
    const movement = (item: Item): Item => {
      const { held, sold, awarded } = itemsAsLoaded.get(item) as Item;
      return { ...item, held: item.held - held, sold: item.sold - sold, awarded: item.awarded - awarded };
    };
    const events = packEvents(batch);

    write(inserts.campaigns, batch.campaigns.added);
    write(updates.campaigns, batch.campaigns.changed);
    write(inserts.items, batch.items.added);
    write(updates.items, [...batch.items.changed].map(movement));
    write(inserts.orders, batch.orders.added);
    write(updates.orders, batch.orders.changed);
    write(inserts.teams, batch.teams.added);
    write(updates.teams, batch.teams.changed);
    write(inserts.payments, batch.payments.added);
    write(inserts.refunds, batch.refunds.added);
    write(updates.refunds, batch.refunds.changed);
    write(inserts.requestKeys, batch.requestKeys.added);
    write(inserts.events, events, 1);
    return { statements, receipt: events[0]?.id };
  };
}
