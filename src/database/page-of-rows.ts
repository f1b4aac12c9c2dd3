import type { Database } from './database.js';
import type { Dialect } from './dialect.js';
import { idFloor } from './sortable-ids.js';
import type { Statement } from './statement.js';
import { select, type Table } from './table.js';

export interface PageQuery {
  limit: number;
  after?: string;
  order?: 'oldest' | 'newest';
  from?: number;
  to?: number;
}

export interface Page<Entry> {
  data: Entry[];
  next: string | null;
}

export interface Filter {
  column: string;
  /** The filter is left out if this is undefined. */
  value: string | undefined;
  /** `few`: its index finds a handful of rows, which are then sorted. `many`: its index is in the order of the page. */
  finds: 'few' | 'many';
}

export interface Listing {
  /** From the most selective to the least. The first that is given chooses the index. */
  filters?: Filter[];
  conditions?: { sql: string; params?: unknown[]; finds?: 'few' }[];
  /** A column of sortable ids. */
  sortBy?: string;
  /** Columns of the index that stand between the filter's and `sortBy`, and that a condition fixes. */
  between?: string;
}

/** No index matches an expression. A planner's statistics lag far behind a sale, so it is left only one choice. */
const unindexed = (column: string): string => `CONCAT(${column}, '')`;

/** Only the tighter bound of each side is given, as SQLite would enter its index by either. */
function boundsOf({ order, after, from = 0, to }: PageQuery): [above: string, below: string | undefined] {
  const lower = [idFloor(from)];
  const upper = to === undefined ? [] : [idFloor(to)];
  if (after !== undefined) (order === 'newest' ? upper : lower).push(after);
  return [lower.sort().at(-1) as string, upper.sort()[0]];
}

/** Selects one row more than the page holds, to learn whether there is another page. */
export function selectPage<Row>(
  dialect: Dialect,
  table: Table<Row>,
  page: PageQuery,
  listing: Listing,
): Statement<Row> {
  const { conditions = [], sortBy = 'id' } = listing;
  const filters = (listing.filters ?? []).filter(({ value }) => value !== undefined);
  const fewAlready = conditions.some(({ finds }) => finds === 'few');
  const lead = fewAlready ? undefined : filters.shift();
  const few = fewAlready || lead?.finds === 'few';
  const sortKey = few ? unindexed(sortBy) : sortBy;

  const where = [...conditions];
  if (lead) {
    const { sql, param } = dialect.among([lead.value as string]);
    where.push({ sql: `${lead.column} ${sql}`, params: [param] });
  }
  for (const { column, value } of filters) where.push({ sql: `${unindexed(column)} = ?`, params: [value] });
  const [above, below] = boundsOf(page);
  where.push({ sql: `${sortKey} > ?`, params: [above] });
  if (below !== undefined) where.push({ sql: `${sortKey} < ?`, params: [below] });

  const order = [few ? undefined : lead?.column, listing.between, sortKey]
    .flatMap((column) => (column ? `${column} ${page.order === 'newest' ? 'DESC' : 'ASC'}` : []))
    .join(', ');
  const rest = `WHERE ${where.map(({ sql }) => sql).join(' AND ')} ORDER BY ${order} LIMIT ?`;
  return select(table, rest, ...where.flatMap(({ params = [] }) => params), page.limit + 1);
}

export function toPage<Row, View>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  view: (row: Row) => View,
): Page<View> {
  const kept = rows.slice(0, limit);
  return { data: kept.map((row) => view(row)), next: rows.length > limit ? cursorOf(kept.at(-1) as Row) : null };
}

export async function readPage<Row extends { id: string }, View>(
  database: Database,
  table: Table<Row>,
  page: PageQuery,
  listing: Listing,
  view: (row: Row) => View,
): Promise<Page<View>> {
  const rows = await database.query('read', selectPage(database.dialect, table, page, listing));
  return toPage(rows, page.limit, ({ id }) => id, view);
}
