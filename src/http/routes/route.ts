import type {
  FastifyReply,
  FastifyRequest,
  FastifySchema,
  RouteGenericInterface,
  RouteShorthandOptions,
} from 'fastify';
import { z } from 'zod';
import type { Refusal } from '../../protocol/problems.js';
import { isUnchanged } from '../../protocol/unchanged.js';
import { name } from '../../protocol/values.js';
import { answer } from '../answers/answers.js';
import type { Api } from '../services.js';

/** Every id but an order's, whether Onrush or the shop chose it, has the form of a name. */
export const withId = z.object({ id: name });

export const noContent = { 204: z.undefined() };

/** For a call that makes something, and whose repeat finds it. */
export function created<Result>(reply: FastifyReply, result: Result): Result {
  reply.code(isUnchanged(result) ? 200 : 201);
  return result;
}

/** A handler gives what one of the schemas describes, or a refusal. */
type Outcome<Responses> = z.output<Responses[keyof Responses]> | Refusal;

interface Route<Params, Querystring, Body, Responses> extends Pick<RouteShorthandOptions, 'config' | 'bodyLimit'> {
  operationId: string;
  summary: string;
  description?: string;
  consumes?: string[];
  /** By default `withId`, if the path has an `:id`. */
  params?: z.ZodType<Params>;
  headers?: z.ZodType;
  querystring?: z.ZodType<Querystring>;
  body?: z.ZodType<Body>;
  /** By status. A success has the lowest, unless the handler sets another. */
  response: Responses;
  handle(
    request: FastifyRequest<{ Params: Params; Querystring: Querystring; Body: Body }>,
    reply: FastifyReply,
  ): Outcome<Responses> | Promise<Outcome<Responses>>;
}

type ParamsIn<Path> = Path extends `${string}/:id${string}` ? z.output<typeof withId> : unknown;

/** Gives the function that adds a route, under this heading of the API reference. */
export function routesUnder(api: Api, heading: string) {
  return <Path extends string, Querystring, Body, Responses extends object, Params = ParamsIn<Path>>(
    method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE',
    url: Path,
    { config, bodyLimit, handle, ...schema }: Route<Params, Querystring, Body, Responses>,
  ): void => {
    const status = Math.min(...Object.keys(schema.response).map(Number));
    api.route<RouteGenericInterface, unknown, FastifySchema>({
      method,
      url,
      config,
      bodyLimit,
      schema: { tags: [heading], ...(url.includes('/:id') && { params: withId }), ...schema },
      // The schemas have parsed the request by now.
      handler: async (request, reply) => answer(reply, await handle(request as never, reply.code(status))),
    });
  };
}
