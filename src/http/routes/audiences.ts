import { Readable } from 'node:stream';
import { z } from 'zod';
import { audience, audienceChange, wholeAudience } from '../../protocol/audiences.js';
import { limits } from '../../protocol/limits.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { replaceAudience } from '../../spreadsheets/import-audience.js';
import { answer, refuse } from '../answers/answers.js';
import { listTooLong, readBuyerList, wrongShape } from '../requests/buyer-list-body.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Audiences'];
const config = { needs: 'edit', logged: true } as const;
const oneAudience = { tags, params: withId, response: { 200: audience } };

export function audienceRoutes(api: Api, { audiences }: Services): void {
  api.register(async (streaming: Api) => {
    streaming.removeAllContentTypeParsers();
    streaming.addContentTypeParser('application/json', (_, body, done) => done(null, body));
    streaming.put(
      '/v1/audiences/:id',
      {
        config,
        schema: {
          ...oneAudience,
          operationId: 'putAudience',
          summary: 'Create an audience, or replace its members at one stroke',
          body: wholeAudience,
        },
      },
      async ({ params, headers, body }, reply) => {
        if (!(body instanceof Readable)) return refuse(reply, wrongShape);
        if (Number(headers['content-length']) > limits.audienceBodyBytes) return refuse(reply, listTooLong);
        return replaceAudience(audiences, params.id, readBuyerList(body));
      },
    );
  });

  for (const [way, summary] of [
    ['add', 'Add buyers to an audience'],
    ['remove', 'Remove buyers from an audience'],
  ] as const) {
    api.post(
      `/v1/audiences/:id/${way}`,
      {
        config,
        bodyLimit: limits.bulkBodyBytes,
        schema: { ...oneAudience, operationId: `${way}AudienceMembers`, summary, body: audienceChange },
      },
      async ({ params, body }, reply) => answer(reply, await audiences.change(params.id, body.buyerIds, way)),
    );
  }

  api.get(
    '/v1/audiences',
    {
      schema: {
        tags,
        operationId: 'listAudiences',
        summary: 'List audiences',
        querystring: pageQuery,
        response: { 200: pageOf(audience) },
      },
    },
    ({ query }) => audiences.list(query),
  );

  api.get(
    '/v1/audiences/:id',
    { schema: { ...oneAudience, operationId: 'getAudience', summary: "Read an audience's size" } },
    async ({ params }, reply) => answer(reply, await audiences.read(params.id)),
  );

  api.delete(
    '/v1/audiences/:id',
    {
      config,
      schema: {
        ...oneAudience,
        operationId: 'deleteAudience',
        summary: 'Delete an audience, unless a campaign that is not over names it',
        response: { 204: z.undefined() },
      },
    },
    async ({ params }, reply) => answer(reply.code(204), await audiences.delete(params.id)),
  );
}
