import type { Database } from './database.js';
import { type Listing, type Page, type PageQuery, readPage, selectPage, toPage } from './page-of-rows.js';
import { only, type Table } from './table.js';

/** How many pages' worth of rows a walk passes over before it gives up. */
const pagesWalked = 10;

export interface SparseListing {
  /** By an index in the order of the page, which also has rows that do not match. */
  walked: Listing;
  /** Finds the same rows by an index that has only them, in another order. */
  sorted: Listing;
}

/**
 * For rows that no index has in the order of the page. Where they lie close together, a short walk finds them. Where
 * they do not, all of them are sorted. So the cost never depends on how many other rows there are.
 */
export async function readSparsePage<Row extends { id: string }, View>(
  database: Database,
  table: Table<Row>,
  page: PageQuery,
  { walked, sorted }: SparseListing,
  view: (row: Row) => View,
): Promise<Page<View>> {
  const { dialect } = database;
  const ids = only(table, 'id');
  const { index } = walked;
  const filters = index?.lead ? { [index.lead]: walked.filters?.[index.lead] } : {};
  const first = selectPage(dialect, ids, { ...page, limit: 0 }, { filters, index });
  const offset = pagesWalked * page.limit;
  const [edge] = await database.query('read', {
    ...first,
    sql: `${first.sql} OFFSET ?`,
    params: [...first.params, offset],
  });
  const near = await database.query('read', selectPage(dialect, table, page, { ...walked, until: edge?.id }));
  if (edge && near.length <= page.limit) return readPage(database, table, page, sorted, view);
  return toPage(near, page.limit, ({ id }) => id, view);
}
