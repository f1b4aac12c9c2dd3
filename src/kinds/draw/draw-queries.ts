/** What anyone may read of a draw. */

import { hash } from 'node:crypto';
import type { Database } from '../../database/database.js';
import type { Dialect } from '../../database/dialect.js';
import { type Page, selectPage, toPage } from '../../database/page-of-rows.js';
import type { Statement } from '../../database/statement.js';
import { only, type Table } from '../../database/table.js';
import type { DrawView, Ranking } from '../../protocol/entries.js';
import { toTimestamp } from '../../protocol/time.js';
import type { Book } from '../../rules/book.js';
import { inOrder } from '../../rules/campaigns/item.js';
import { type Operation, onlyReads } from '../../rules/command.js';
import { sharedPages } from '../../toolkit/shared-pages.js';
import { entryRecords } from '../sale/entries/entry.js';
import { type LineQuery, selectLine } from '../sale/entries/entry-queries.js';
import { linesOf } from '../sale/entries/lines.js';
import { type DrawTerms, drawOf } from './draw-record.js';
import { noDraw } from './draw-steps.js';

function drawView(book: Book): DrawView | undefined {
  const draw = drawOf(book);
  if (!draw) return undefined;
  const { campaignId, state, seed, entriesHash, publicValue } = draw;
  const { drawAt, publicSource } = (book as Book<DrawTerms>).campaign.terms;
  const isMade = state === 'drawing' || state === 'drawn';
  return {
    campaignId,
    state,
    drawAt: toTimestamp(drawAt),
    entries: draw.entries ?? [...linesOf(book).values()].reduce((sum, line) => sum + line.entered - line.withdrawn, 0),
    skus: inOrder(book.items.values()).map(({ sku }) => sku),
    seedHash: hash('sha256', seed),
    publicSource,
    entriesHash,
    publicValue: isMade ? publicValue : null,
    seed: isMade ? seed : null,
  };
}

export const readDraw: Operation<undefined, DrawView> = {
  fromCrowd: true,
  ...onlyReads((book) => drawView(book) ?? noDraw),
};

export interface DrawnQuery {
  campaignId: string;
  limit: number;
  after?: string;
}

/** The entries that take part, by their ids. They never change once the draw has closed. */
export const selectDrawn = <Row>(dialect: Dialect, table: Table<Row>, query: DrawnQuery): Statement<Row> =>
  selectPage(dialect, table, query, {
    filters: { campaign_id: query.campaignId },
    conditions: [{ sql: 'COALESCE(place, 1) > 0' }],
    index: { lead: 'campaign_id', name: 'by_campaign' },
  });

const ids = only(entryRecords, 'id');
const ranked = only(entryRecords, 'id', 'place', 'drawRank', 'quantity', 'state', 'code');

/** The weight of one page of the largest size. */
const pagesAtOnce = 100;

/** Each page is given as JSON, which is made once for all who share its read. */
export function createDrawPages({ crowd, dialect }: Database) {
  const pagesOf = <Query extends DrawnQuery, Row>(
    selectRows: (query: Query) => Statement<Row>,
    toView: (rows: Row[], limit: number) => Page<unknown>,
  ) =>
    sharedPages(pagesAtOnce, async (queries: Query[]) =>
      (await crowd.read(queries.map(selectRows))).map((rows, at) =>
        JSON.stringify(toView(rows, (queries[at] as Query).limit)),
      ),
    );
  return {
    ids: pagesOf(
      (query: DrawnQuery) => selectDrawn(dialect, ids, query),
      (rows, limit) =>
        toPage(
          rows,
          limit,
          ({ id }) => id,
          ({ id }) => id,
        ),
    ),
    ranking: pagesOf(
      (query: LineQuery) => selectLine(ranked, query),
      (rows, limit): Ranking =>
        toPage(
          rows,
          limit,
          ({ place }) => String(place),
          ({ id, drawRank: rank, quantity, state, code }) => ({ id, rank, quantity, state, code: code ?? undefined }),
        ),
    ),
  };
}
