import type { Connections, Database } from '../../../database/database.js';
import type { Dialect } from '../../../database/dialect.js';
import { type Listing, type Page, toPage } from '../../../database/page-of-rows.js';
import type { Statement } from '../../../database/statement.js';
import { select, type Table } from '../../../database/table.js';
import { findRows, readerById } from '../../../ledger/find-rows.js';
import { listRecords } from '../../../ledger/queries/list-records.js';
import { createPagesOfBuyer } from '../../../ledger/queries/pages-of-buyer.js';
import type { EntryQuery, EntryView, LineView } from '../../../protocol/entries.js';
import { inOrder, itemsOfCampaign } from '../../../rules/campaigns/item.js';
import { defineLookup } from '../../../rules/records/record-type.js';
import { batchedLookup } from '../../../toolkit/batched-lookup.js';
import { type Entry, entryById, entryRecords, entryView, standsInLine } from './entry.js';
import { emptyLine, linesOfCampaign, lineView } from './lines.js';
import { positionOf, type Stretches, stretchRecords } from './stretches.js';

const stretchesOfLine = defineLookup(stretchRecords, {
  index: 'by_line',
  by: ['campaignId', 'sku'],
  rest: ['stretch'],
});

const lineKeyOf = ({ campaignId, sku }: Pick<Entry, 'campaignId' | 'sku'>): string => `${campaignId}\n${sku}`;

async function readStretches(dialect: Dialect, connections: Connections, keys: string[]) {
  const byLine = new Map(keys.map((key): [string, Stretches] => [key, []]));
  const lines = keys.map((key) => key.split('\n'));
  for (const row of keys.length === 0
    ? []
    : await connections.query('snapshot', findRows(dialect, stretchesOfLine, lines)))
    (byLine.get(lineKeyOf(row)) as Stretches)[row.stretch] = row;
  return byLine;
}

const viewAmong = (entry: Entry, stretches: Stretches | undefined): EntryView =>
  entryView(entry, stretches && standsInLine(entry) ? positionOf(stretches, entry.place) : null);

async function viewsOf(database: Database, rows: Entry[]): Promise<EntryView[]> {
  const byLine = await readStretches(database.dialect, database, [
    ...new Set(rows.filter(standsInLine).map(lineKeyOf)),
  ]);
  return rows.map((entry) => viewAmong(entry, byLine.get(lineKeyOf(entry))));
}

function listingOf({ buyerId, campaignId, state }: EntryQuery): Listing {
  const filters = { buyer_id: buyerId, campaign_id: campaignId, state };
  if (buyerId !== undefined) return { filters, index: { lead: 'buyer_id', findsFew: true } };
  if (campaignId === undefined) return { filters };
  const byState = state && { name: 'by_campaign_state', between: ['state'] };
  return { filters, index: { lead: 'campaign_id', ...byState } };
}

export async function listEntries(database: Database, query: EntryQuery): Promise<Page<EntryView>> {
  const { data, next } = await listRecords(database, entryRecords, query, listingOf(query), (row) => row);
  return { data: await viewsOf(database, data), next };
}

export interface LineQuery {
  campaignId: string;
  sku: string;
  limit: number;
  after?: string;
}

/** Places have no gaps, so a page is a range of them. It has one row more, to show whether there is another page. */
export function selectLine<Row>(table: Table<Row>, { campaignId, sku, limit, after }: LineQuery): Statement<Row> {
  const from = Number(after ?? 0);
  const range = 'WHERE campaign_id = ? AND sku = ? AND place > ? AND place <= ? ORDER BY campaign_id, sku, place';
  return select(table, range, campaignId, sku, from, from + limit + 1);
}

/** Everybody who has had a place in the line, from its front. */
export async function readLine(database: Database, query: LineQuery): Promise<Page<EntryView & { place: number }>> {
  const rows = await database.query('read', selectLine(entryRecords, query));
  const { data, next } = toPage(
    rows,
    query.limit,
    ({ place }) => String(place),
    (row) => row,
  );
  const views = await viewsOf(database, data);
  return { data: views.map((view, at) => ({ ...view, place: data[at]?.place as number })), next };
}

/** One for each item, in the campaign's order. */
export async function listLines(database: Database, campaignId: string): Promise<LineView[]> {
  const [items, lines] = await database.read([
    findRows(database.dialect, itemsOfCampaign, [[campaignId]]),
    findRows(database.dialect, linesOfCampaign, [[campaignId]]),
  ]);
  const bySku = new Map(lines.map((line) => [line.sku, line]));
  return inOrder(items).map(({ sku }) => lineView(bySku.get(sku) ?? emptyLine(campaignId, sku)));
}

export type EntryReads = ReturnType<typeof createEntryReads>;

/** All who ask at the same time share their round trips. */
function createReads({ dialect }: Database, connections: Connections) {
  const find = readerById(dialect, connections, entryById);
  const stretchesOf = batchedLookup((keys) => readStretches(dialect, connections, keys));
  const view = async (entry: Entry): Promise<EntryView> =>
    viewAmong(entry, standsInLine(entry) ? await stretchesOf(lineKeyOf(entry)) : undefined);
  return { find, view };
}

export function createEntryReads(database: Database) {
  const forCrowd = createReads(database, database.crowd);
  const pageOfBuyer = createPagesOfBuyer(database, entryRecords, ['createdAt'], listingOf);
  return {
    forShop: createReads(database, database),
    forCrowd,
    async ofBuyer(query: EntryQuery & { buyerId: string }): Promise<Page<EntryView>> {
      const { data, next } = await pageOfBuyer(query, forCrowd.view);
      return { data: await Promise.all(data), next };
    },
  };
}
