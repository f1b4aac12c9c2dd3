import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { zone } from '../../protocol/exports.js';
import { Refusal } from '../../protocol/problems.js';
import { noCampaign } from '../../rules/decide.js';
import { exportAudience } from '../../spreadsheets/export-audience.js';
import { exportItems } from '../../spreadsheets/export-items.js';
import { exportRanking, ledgerExports } from '../../spreadsheets/export-ledger.js';
import { localTimesIn } from '../../spreadsheets/local-times.js';
import type { CsvPiece } from '../../spreadsheets/write-csv.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export const csv = {
  description: 'CSV in UTF-8, with a byte-order mark. Amounts are decimal, such as `9.90`.',
  content: { 'text/csv': { schema: z.string() } },
};

const aboutExports =
  'The filters are those of the list. For an operator who is logged in, the URL works as a plain link. The ' +
  'file is named for its filters and its day, such as `orders-runner-paid-2027-06-18.csv`.\n\n' +
  'An export is not a snapshot. Every record that existed at its start appears once, in its state when it ' +
  'was read. If the export fails on the way, the connection breaks.\n\n' +
  'Text that a spreadsheet would change is marked, and an import removes the marks. Text that would become ' +
  'a number or a date, such as `007`, `1-2` or 12 digits, gets a tab in front. Text gets an apostrophe in ' +
  'front if it starts with `=`, `+`, `-` or `@`, has a space at either end, or would be skipped or refused ' +
  'by an import, as `NULL` would. If one of those four signs follows a semicolon, it gets an apostrophe ' +
  'too.';

/**
 * A failure before the first piece is answered as usual. A later one breaks the connection, so that half a file
 * cannot pass for a whole one.
 */
export async function answerFile(reply: FastifyReply, name: string, pieces: AsyncGenerator<CsvPiece>): Promise<never> {
  const { value: first } = await pieces.next();
  async function* texts(): AsyncGenerator<string> {
    if (reply.request.method === 'HEAD') return;
    yield first.text;
    try {
      for await (const { text } of pieces) yield text;
    } catch (error) {
      // A reader that leaves is thrown in here too, and is no failure.
      if (!reply.raw.destroyed) reply.server.reportFailure(error, { requestId: reply.request.id });
      throw error;
    }
  }
  reply.headers({
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="${name}.csv"`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    // nginx would keep what a slow reader has not taken on its disk.
    'x-accel-buffering': 'no',
  });
  return Readable.from(texts(), { objectMode: false }) as never;
}

/** Such as `orders-runner-paid-2027-06-18`: what it holds, by which filters, and of which day. */
export function fileNameOf(
  name: string,
  { timeZone, ...query }: { timeZone: string; [filter: string]: unknown },
): string {
  const dayOf = (ms: number): string => localTimesIn(timeZone)(new Date(ms).toISOString()).slice(0, 10);
  const {
    order: _,
    from: madeFrom,
    to: madeTo,
    paidFrom: from = madeFrom,
    paidTo: to = madeTo,
    ...filters
  } = query as Record<string, number>;
  const days = [...(from === undefined ? [] : [dayOf(from), 'to']), dayOf(to ?? Date.now())];
  const words = Object.values(filters).map((value) =>
    String(value)
      .replace(/[^\w-]+/g, '_')
      .slice(0, 64),
  );
  return [name, ...words, ...days].join('-');
}

export function exportRoutes(api: Api, { ledger, audiences }: Services): void {
  const route = routesUnder(api, 'Import and export');

  for (const [name, { query, write }] of Object.entries(ledgerExports)) {
    route('GET', `/v1/exports/${name}`, {
      operationId: `export${name.replace(/^./, (initial) => initial.toUpperCase())}`,
      summary: `Export ${name} as CSV`,
      description: aboutExports,
      config: { logged: true },
      querystring: query,
      response: { 200: csv },
      handle: ({ query }, reply) => answerFile(reply, fileNameOf(name, query), write(ledger.database, query)),
    });
  }

  route('GET', '/v1/campaigns/:id/export', {
    operationId: 'exportItems',
    summary: "Export a campaign's items, as a file that imports again",
    config: { logged: true },
    response: { 200: csv },
    async handle({ params }, reply) {
      const pieces = await exportItems(ledger, params.id);
      return pieces instanceof Refusal ? pieces : answerFile(reply, `items-${params.id}`, pieces);
    },
  });

  route('GET', '/v1/campaigns/:id/ranking/export', {
    operationId: 'exportRanking',
    summary: "Export a draw's ranking or a waiting list, item by item",
    config: { logged: true },
    querystring: z.strictObject(zone),
    response: { 200: csv },
    async handle({ params: { id }, query }, reply) {
      if (!(await ledger.find.campaign(id))) return noCampaign;
      return answerFile(reply, `ranking-${id}`, exportRanking(ledger.database, id, query.timeZone));
    },
  });

  route('GET', '/v1/audiences/:id/export', {
    operationId: 'exportAudience',
    summary: "Export an audience's members",
    description:
      'The file imports again unchanged. If the audience is replaced during the download, the connection breaks.',
    config: { logged: true },
    response: { 200: csv },
    async handle({ params }, reply) {
      const pieces = await exportAudience(audiences, params.id);
      return pieces instanceof Refusal ? pieces : answerFile(reply, `audience-${params.id}`, pieces);
    },
  });
}
