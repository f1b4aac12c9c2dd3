import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Refusal } from '../../protocol/problems.js';
import { exportAudience } from '../../spreadsheets/export-audience.js';
import { ledgerExports } from '../../spreadsheets/export-ledger.js';
import type { CsvPiece } from '../../spreadsheets/write-csv.js';
import { refuse } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const csv = { description: 'CSV in UTF-8, with a byte-order mark.', content: { 'text/csv': { schema: z.string() } } };
const givesFile = { tags: ['Import and export'], response: { 200: csv } };

/**
 * A failure before the first piece is answered as usual. A later one breaks the connection, so that half a file
 * cannot pass for a whole one.
 */
async function answerFile(reply: FastifyReply, name: string, pieces: AsyncGenerator<CsvPiece>): Promise<never> {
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

export function exportRoutes(api: Api, { ledger, audiences }: Services): void {
  for (const [name, { query, write }] of Object.entries(ledgerExports)) {
    api.get(
      `/v1/exports/${name}`,
      {
        config: { logged: true },
        schema: {
          ...givesFile,
          operationId: `export${name.replace(/^./, (initial) => initial.toUpperCase())}`,
          summary: `Export ${name} as CSV`,
          querystring: query,
        },
      },
      (request, reply) => answerFile(reply, name, write(ledger.database, request.query)),
    );
  }

  api.get(
    '/v1/audiences/:id/export',
    {
      config: { logged: true },
      schema: { ...givesFile, operationId: 'exportAudience', summary: "Export an audience's members", params: withId },
    },
    async ({ params }, reply) => {
      const pieces = await exportAudience(audiences, params.id);
      return pieces instanceof Refusal ? refuse(reply, pieces) : answerFile(reply, `audience-${params.id}`, pieces);
    },
  );
}
