import type { Database } from './database.js';
import type { Dialect } from './dialect.js';
import { idFloor, oldestFirst } from './sortable-ids.js';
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

/** An index that has more columns before the sort key than that of a filter. */
export interface WideIndex {
  /** As the migration gives it. */
  name: string;
  /** The other columns, each of which a condition or a filter must fix. */
  between: string[];
}

export interface Filter {
  column: string;
  /** The filter is left out if this is undefined. */
  value: string | undefined;
  /** `few`: its index finds a handful of rows, which are then sorted. `many`: its index is in the order of the page. */
  finds: 'few' | 'many';
  /** Chosen instead of the filter's own index if a filter on the last of its `between` is given too. */
  narrower?: WideIndex;
}

export interface Listing {
  /** From the most selective to the least. The first that is given chooses the index. */
  filters?: Filter[];
  conditions?: { sql: string; params?: unknown[]; finds?: 'few' }[];
  /** A column of sortable ids. */
  sortBy?: string;
  index?: WideIndex;
  /** A sort key at which to stop, leaving it out. */
  until?: string;
}

/** No index matches an expression. A planner's statistics lag far behind a sale, so it is left only one choice. */
export const unindexed = (column: string): string => `CONCAT(${column}, '')`;

/** Only the tighter bound of each side is given, as SQLite would enter its index by either. */
function boundsOf(
  { order, after, from = 0, to }: PageQuery,
  until: string | undefined,
): [above: string, below: string | undefined] {
  const lower = [idFloor(from)];
  const upper = to === undefined ? [] : [idFloor(to)];
  if (after !== undefined) (order === 'newest' ? upper : lower).push(after);
  if (until !== undefined) (order === 'newest' ? lower : upper).push(until);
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
  const isNarrowed = filters.some(({ column }) => column === lead?.narrower?.between.at(-1));
  const index = isNarrowed ? lead?.narrower : listing.index;
  const between = index?.between ?? [];
  for (const { column, value } of filters)
    where.push({ sql: `${between.includes(column) ? column : unindexed(column)} = ?`, params: [value] });
  const [above, below] = boundsOf(page, listing.until);
  where.push({ sql: `${sortKey} > ?`, params: [above] });
  if (below !== undefined) where.push({ sql: `${sortKey} < ?`, params: [below] });

  // Without a hint, the order has to name every column to single the index out. With one, that would cause a sort.
  const hint = index && dialect.forceIndex?.(`${table.name}_${index.name}`);
  const order = [few ? undefined : lead?.column, ...(hint ? [] : between), sortKey]
    .flatMap((column) => (column ? `${column} ${page.order === 'newest' ? 'DESC' : 'ASC'}` : []))
    .join(', ');
  const rest = `${hint ?? ''} WHERE ${where.map(({ sql }) => sql).join(' AND ')} ORDER BY ${order} LIMIT ?`;
  return select(table, rest, ...where.flatMap(({ params = [] }) => params), page.limit + 1);
}

/** Gives what `selectPage` would, and maybe more, from rows that are in memory. */
export function pageAmong<Row extends { id: string }>(rows: Row[], page: PageQuery): Row[] {
  if (rows.length === 0) return rows;
  const [above, below] = boundsOf(page, undefined);
  const within = rows.filter(({ id }) => id > above && (below === undefined || id < below)).sort(oldestFirst);
  return page.order === 'newest' ? within.reverse() : within;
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
