import { z } from 'zod';
import { apiKey, createdKey, newKey } from '../../protocol/access.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { answer } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Access'];
const config = { logged: true };

export function keyRoutes(api: Api, { access: { keys } }: Services): void {
  api.post(
    '/v1/keys',
    {
      config,
      schema: {
        tags,
        operationId: 'createKey',
        summary: 'Make an API key, which is shown once',
        body: newKey,
        response: { 201: createdKey },
      },
    },
    async ({ body }, reply) => answer(reply.code(201), await keys.create(body)),
  );

  api.get(
    '/v1/keys',
    {
      config: { needs: 'admin' },
      schema: {
        tags,
        operationId: 'listKeys',
        summary: 'List API keys',
        querystring: pageQuery,
        response: { 200: pageOf(apiKey) },
      },
    },
    ({ query }) => keys.list(query),
  );

  api.delete(
    '/v1/keys/:id',
    {
      config,
      schema: {
        tags,
        operationId: 'revokeKey',
        summary: 'Revoke an API key, on every process within a second',
        params: withId,
        response: { 204: z.undefined() },
      },
    },
    async ({ params }, reply) => answer(reply.code(204), await keys.revoke(params.id)),
  );
}
