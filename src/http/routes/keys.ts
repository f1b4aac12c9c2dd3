import { apiKey, createdKey, newKey } from '../../protocol/access.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import type { Api, Services } from '../services.js';
import { noContent, routesUnder } from './route.js';

const config = { logged: true };

export function keyRoutes(api: Api, { access: { keys } }: Services): void {
  const route = routesUnder(api, 'Access');

  route('POST', '/v1/keys', {
    operationId: 'createKey',
    summary: 'Make an API key, which is shown once',
    config,
    body: newKey,
    response: { 201: createdKey },
    handle: ({ body }) => keys.create(body),
  });

  route('GET', '/v1/keys', {
    operationId: 'listKeys',
    summary: 'List API keys',
    config: { needs: 'admin' },
    querystring: pageQuery,
    response: { 200: pageOf(apiKey) },
    handle: ({ query }) => keys.list(query),
  });

  route('DELETE', '/v1/keys/:id', {
    operationId: 'revokeKey',
    summary: 'Revoke an API key, on every process within a second',
    config,
    response: noContent,
    handle: ({ params }) => keys.revoke(params.id),
  });
}
