import { Readable } from 'node:stream';
import type { onSendHookHandler, preHandlerAsyncHookHandler, preValidationHookHandler } from 'fastify';
import type { Activity } from '../../operators/activity.js';
import { unchangedHeader } from '../../protocol/unchanged.js';
import type { ReportFailure } from '../answers/failures.js';
import { ruleOf } from '../callers/permissions.js';
import { prependHook } from '../route-hooks.js';
import type { Api } from '../services.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Though it is a POST: always, or for the requests that this picks. Such a call stays out of the activity log. */
    changesNothing?: true | ((request: FastifyRequest) => boolean);
    /** The `:id` of its path is written to no log. */
    hidesId?: true;
  }
  interface FastifyRequest {
    /** The body before it was parsed into times and defaults. */
    sentBody: unknown;
    /** The name of what a DELETE is about to remove. */
    doomedName: string | undefined;
  }
}

const keepBody: preValidationHookHandler = (request, _, done) => {
  request.sentBody = request.body;
  done();
};

/** Records each change by an operator, and by a key on a `logged` route, before its answer goes out. */
export function recordActivity(api: Api, activity: Activity, report: ReportFailure): void {
  api.decorateRequest('sentBody', undefined).decorateRequest('doomedName', undefined);
  api.addHook('onRoute', (route) => {
    const { logged, changesNothing, hidesId } = route.config ?? {};
    const { access, changes } = ruleOf(route);
    if (!changes || changesNothing === true) return;
    const operation = route.schema?.operationId ?? route.url;
    const collection = route.url.split('/')[2] as string;

    const record: onSendHookHandler = (request, reply, payload, done) => {
      const { actor, body, sentBody = body } = request;
      if (!actor || reply.statusCode >= 300 || !(logged || actor.type === 'operator')) return done();
      if (changesNothing?.(request) || reply.hasHeader(unchangedHeader)) return done();
      const { id = idIn(payload), pass: _secret, ...params } = request.params as { id?: string; pass?: string };
      const fields = { ...params, ...(sentBody instanceof Readable ? {} : (sentBody as object)) };
      activity
        .record(
          actor,
          operation,
          id === undefined || hidesId ? collection : `${collection}/${id}`,
          fields,
          request.doomedName,
        )
        // The change has been made, so the caller must hear of it whatever becomes of the entry.
        .catch((error) => report(error, { requestId: request.id }))
        .then(() => done());
    };
    const keepName: preHandlerAsyncHookHandler = async (request) => {
      request.doomedName = await activity.nameOf(`${collection}/${(request.params as { id?: string }).id}`);
    };
    if (route.method === 'DELETE') prependHook(route, 'preHandler', keepName);
    // A claim is spared this hook. Its parsed body will do.
    if (access !== 'buyer') prependHook(route, 'preValidation', keepBody);
    prependHook(route, 'onSend', record);
  });
}

/** What has just been created has its id in the answer. */
const idIn = (payload: unknown): string | undefined =>
  typeof payload === 'string' && payload.startsWith('{') ? JSON.parse(payload).id : undefined;
