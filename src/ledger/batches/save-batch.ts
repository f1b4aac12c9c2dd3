import { prepareInsert } from '../../database/bulk.js';
import type { Dialect } from '../../database/dialect.js';
import type { Statement } from '../../database/statement.js';
import { prepareStoreChanges, type StoreChanges } from '../../database/store-changes.js';
import type { Book } from '../../rules/book.js';
import { eventBatches, packEvents } from '../events/event-batches.js';
import { campaigns, items, orders, payments, refunds, requestKeys, teams } from '../tables.js';
import type { Loaded } from './load-batch.js';

export interface Saving {
  statements: Statement[];
  /** The id of a row that exists if, and only if, these statements were committed. */
  receipt: string | undefined;
}

export type SaveBatch = (loaded: Loaded) => Saving;

function fromBooks<Row>(recordsOf: (book: Book) => Iterable<Row>, store: StoreChanges<Row>) {
  return ({ batch, asLoaded }: Loaded): Statement[] => {
    const records: Row[] = [];
    for (const book of batch.books.values()) for (const record of recordsOf(book)) records.push(record);
    return records.length === 0 ? [] : store(records, asLoaded);
  };
}

export function prepareSave(dialect: Dialect): SaveBatch {
  const tables = [
    fromBooks((book) => [book.campaign], prepareStoreChanges(dialect, campaigns, ['id'])),
    // Counters move by differences under the table's CHECK, so the database would stop an oversale by itself.
    fromBooks(
      (book) => book.items.values(),
      prepareStoreChanges(dialect, items, ['campaignId', 'sku'], ['held', 'sold', 'awarded']),
    ),
    fromBooks((book) => book.orders.values(), prepareStoreChanges(dialect, orders, ['id'])),
    fromBooks((book) => book.teams.values(), prepareStoreChanges(dialect, teams, ['id'])),
    fromBooks((book) => book.payments.values(), prepareStoreChanges(dialect, payments, ['id'])),
    fromBooks((book) => book.refunds.values(), prepareStoreChanges(dialect, refunds, ['id'])),
  ];
  const storeKeys = prepareStoreChanges(dialect, requestKeys, ['scope', 'idempotencyKey']);
  const insertEvents = prepareInsert(dialect, eventBatches);

  return (loaded) => {
    const events = packEvents(loaded.batch);
    const statements = storeKeys(loaded.batch.requestKeys, loaded.asLoaded);
    for (const store of tables) statements.push(...store(loaded));
    for (const row of events) statements.push(insertEvents([row]));
    return { statements, receipt: events[0]?.id };
  };
}
