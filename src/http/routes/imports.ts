import { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  audienceImport,
  fileItems,
  importAudienceQuery,
  importItemsQuery,
  itemImport,
  readItemsQuery,
} from '../../protocol/imports.js';
import { limits } from '../../protocol/limits.js';
import { invalidField } from '../../protocol/problems.js';
import { importAudience } from '../../spreadsheets/import-audience.js';
import { importItems, readItems } from '../../spreadsheets/import-items.js';
import type { Upload } from '../../spreadsheets/read-upload.js';
import { Refused } from '../answers/failures.js';
import { expectedVersionOf, versionHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

const isPreview = ({ query }: FastifyRequest): boolean => (query as { preview?: boolean }).preview === true;

const config = { needs: 'edit', logged: true, changesNothing: isPreview } as const;

const mebibytes = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

const takesFile = {
  consumes: ['application/octet-stream'],
  body: z.unknown().meta({
    type: 'string',
    format: 'binary',
    description:
      'A CSV file or an xlsx workbook. Send the file itself, not a form.\n\n' +
      `A file of items may have ${mebibytes(limits.itemFileBytes)}, and a file of buyers ` +
      `${mebibytes(limits.audienceBodyBytes)}. A workbook may unpack to ${mebibytes(limits.unpackedBytes)}, ` +
      `with ${mebibytes(limits.workbookTextBytes)} of shared text. A larger file gets 413.\n\n` +
      `A row may have ${limits.rowLength} characters, and each of the first 30 rows 16384 cells. A longer row ` +
      'is `line_too_long`.',
  }),
};

const notAForm = invalidField('', 'Send the file itself as the body, not a form that holds it.');

function uploadOf({ body, headers }: FastifyRequest): Upload {
  if (/^multipart\//i.test(headers['content-type'] ?? '')) throw new Refused(notAForm);
  return { body: body instanceof Readable ? body : Readable.from([]), bytes: Number(headers['content-length'] ?? 0) };
}

function addRoutes(api: Api, { ledger, audiences }: Services): void {
  const route = routesUnder(api, 'Import and export');

  route('POST', '/v1/items/read', {
    operationId: 'readItems',
    summary: "Read a file of items for a new campaign's `items`, and store nothing",
    config: { needs: 'edit', changesNothing: true },
    ...takesFile,
    querystring: readItemsQuery,
    response: { 200: fileItems },
    handle: (request) => readItems(uploadOf(request), request.query),
  });

  route('POST', '/v1/campaigns/:id/import', {
    operationId: 'importItems',
    summary: "Add and change a campaign's items from a file, all or nothing",
    description:
      'An import counts as one edit of the campaign, and works on drafts too. Items that are not in the file ' +
      'stay as they are. If an optional column is missing, items keep their values. An empty cell clears the ' +
      'value. Stock cannot go below what is held, sold, or kept for waves and open teams. In a free campaign, a ' +
      'missing price is 0.',
    config,
    ...takesFile,
    headers: versionHeader,
    querystring: importItemsQuery,
    response: { 200: itemImport },
    handle(request) {
      const options = { ...request.query, expectedVersion: expectedVersionOf(request) };
      return importItems(ledger, request.params.id, uploadOf(request), options);
    },
  });

  route('POST', '/v1/audiences/:id/import', {
    operationId: 'importAudience',
    summary: 'Create an audience, or replace its members, from a file',
    config,
    ...takesFile,
    querystring: importAudienceQuery,
    response: { 200: audienceImport },
    handle: (request) => importAudience(audiences, request.params.id, uploadOf(request), request.query),
  });
}

export function importRoutes(api: Api, services: Services): void {
  api.register(async (streaming: Api) => {
    // Browsers and curl give a file all sorts of types. Its bytes say what it is.
    streaming.removeAllContentTypeParsers();
    streaming.addContentTypeParser('*', (_, body, done) => done(null, body));
    addRoutes(streaming, services);
  });
}
