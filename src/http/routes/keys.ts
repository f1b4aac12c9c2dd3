import { apiKey, createdKey, newKey } from '../../protocol/access.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { readCookie } from '../callers/cookies.js';
import { idempotencyKeyOf, keyHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { created, noContent, routesUnder } from './route.js';

const config = { logged: true };

export function keyRoutes(api: Api, { access: { keys } }: Services): void {
  const route = routesUnder(api, 'Access');

  route('POST', '/v1/keys', {
    operationId: 'createKey',
    summary: 'Make an API key, which is shown once',
    description:
      'The key works at once on every process, and outlives the operator who made it. ' +
      'A repeat with the same `Idempotency-Key`, by the same key or session, gets the same secret.',
    config,
    headers: keyHeader,
    body: newKey,
    response: { 200: createdKey, 201: createdKey },
    async handle(request, reply) {
      const { idempotencyKey } = idempotencyKeyOf(request);
      // The database has no credential, so a copy of it cannot give the secret away, however plain the header is.
      const credential = request.headers.authorization ?? readCookie(request, 'onrush_session');
      const ofCaller = idempotencyKey === null ? undefined : `${credential} ${idempotencyKey}`;
      return created(reply, await keys.create(request.body, ofCaller));
    },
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
    description:
      'The one-time links that the key made end with it. A process that cannot reach the database learns of it later.',
    config,
    response: noContent,
    handle: ({ params }) => keys.revoke(params.id),
  });
}
