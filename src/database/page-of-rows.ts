import type { Database } from './database.js';
import type { Dialect } from './dialect.js';
import { idFloor, oldestFirst } from './sortable-ids.js';
import { allOf, type Condition, type Statement } from './statement.js';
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

/** The index that a list is read by. The caller chooses it, as a planner's statistics lag far behind a sale. */
export interface Index {
  /** Its first column, if a filter gives the value. */
  lead?: string;
  /** Its other columns before the sort key, each of which a filter or a condition must fix. */
  between?: string[];
  /** As the migration gives it. Needed if there are columns `between`. */
  name?: string;
  /** It is not in the order of the page, but finds only a handful of rows, which are then sorted. */
  findsFew?: true;
}

export interface Listing {
  /** The value that each column must have. Those that are undefined are left out. */
  filters?: Record<string, string | undefined>;
  conditions?: Condition[];
  /** Without one, the rows are walked in the order of the page. */
  index?: Index;
  /** A column of sortable ids. */
  sortBy?: string;
  /** A sort key at which to stop, leaving it out. */
  until?: string;
}

/** No index matches an expression, so a planner is left only one choice. */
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
  const { filters = {}, conditions = [], sortBy = 'id', index = {} } = listing;
  const { lead, between = [], name, findsFew } = index;
  const sortKey = findsFew ? unindexed(sortBy) : sortBy;
  const matches = Object.entries(filters).map(([column, value]): Condition | undefined => {
    if (value === undefined) return undefined;
    if (column !== lead)
      return { sql: `${between.includes(column) ? column : unindexed(column)} = ?`, params: [value] };
    const { sql, param } = dialect.among([value]);
    return { sql: `${column} ${sql}`, params: [param] };
  });
  const [above, below] = boundsOf(page, listing.until);
  const bounds = [{ sql: `${sortKey} > ?`, params: [above] }];
  if (below !== undefined) bounds.push({ sql: `${sortKey} < ?`, params: [below] });
  const where = allOf([...conditions, ...matches, ...bounds]);

  // Without a hint, the order has to name every column to single the index out. With one, that would cause a sort.
  const hint = (name && dialect.forceIndex?.(`${table.name}_${name}`)) ?? '';
  const order = [findsFew ? undefined : lead, ...(hint ? [] : between), sortKey]
    .flatMap((column) => (column ? `${column} ${page.order === 'newest' ? 'DESC' : 'ASC'}` : []))
    .join(', ');
  return select(table, `${hint} WHERE ${where.sql} ORDER BY ${order} LIMIT ?`, ...where.params, page.limit + 1);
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
