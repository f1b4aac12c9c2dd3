import { Readable } from 'node:stream';
import { audience, audienceChange, wholeAudience } from '../../protocol/audiences.js';
import { limits } from '../../protocol/limits.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { replaceAudience } from '../../spreadsheets/import-audience.js';
import { listTooLong, readBuyerList, wrongShape } from '../requests/buyer-list-body.js';
import type { Api, Services } from '../services.js';
import { noContent, routesUnder } from './route.js';

const config = { needs: 'edit', logged: true } as const;

export function audienceRoutes(api: Api, { audiences }: Services): void {
  const route = routesUnder(api, 'Audiences');

  api.register(async (streaming: Api) => {
    streaming.removeAllContentTypeParsers();
    streaming.addContentTypeParser('application/json', (_, body, done) => done(null, body));
    const streamingRoute = routesUnder(streaming, 'Audiences');
    streamingRoute('PUT', '/v1/audiences/:id', {
      operationId: 'putAudience',
      summary: 'Create an audience, or replace all its members',
      description:
        'Claims see the old members until the whole new list is stored. If the call fails, the old list stays.',
      config,
      body: wholeAudience,
      response: { 200: audience },
      handle({ params, headers, body }) {
        if (!(body instanceof Readable)) return wrongShape;
        if (Number(headers['content-length']) > limits.audienceBodyBytes) return listTooLong;
        return replaceAudience(audiences, params.id, readBuyerList(body));
      },
    });
  });

  for (const [way, summary] of [
    ['add', 'Add buyers to an audience'],
    ['remove', 'Remove buyers from an audience'],
  ] as const) {
    route('POST', `/v1/audiences/:id/${way}`, {
      operationId: `${way}AudienceMembers`,
      summary,
      config,
      bodyLimit: limits.bulkBodyBytes,
      body: audienceChange,
      response: { 200: audience },
      handle: ({ params, body }) => audiences.change(params.id, body.buyerIds, way),
    });
  }

  route('GET', '/v1/audiences', {
    operationId: 'listAudiences',
    summary: 'List audiences',
    querystring: pageQuery,
    response: { 200: pageOf(audience) },
    handle: ({ query }) => audiences.list(query),
  });

  route('GET', '/v1/audiences/:id', {
    operationId: 'getAudience',
    summary: "Read an audience's size",
    response: { 200: audience },
    handle: ({ params }) => audiences.read(params.id),
  });

  route('DELETE', '/v1/audiences/:id', {
    operationId: 'deleteAudience',
    summary: 'Delete an audience',
    description:
      'Answers `wrong_state`, with `campaignIds`, while a draft or a campaign that is not over names the ' +
      'audience. That includes its waves and its `memberAudienceId`. A deleted audience has no members. To ' +
      "reopen a campaign that names one, create the audience again or change the campaign's `audience`.",
    config,
    response: noContent,
    handle: ({ params }) => audiences.delete(params.id),
  });
}
