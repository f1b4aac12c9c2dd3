import { STATUS_CODES } from 'node:http';
import type { FastifyReply } from 'fastify';
import { Refusal, statusByCode } from '../../protocol/problems.js';
import { isUnchanged, unchangedHeader } from '../../protocol/unchanged.js';

declare module 'fastify' {
  interface FastifyRequest {
    refusal: Refusal | undefined;
  }
}

export function problemText({ code, detail, particulars }: Refusal): string {
  const status = statusByCode[code];
  return JSON.stringify({ title: STATUS_CODES[status], status, code, detail, ...particulars });
}

export const problemType = 'application/problem+json';

/** Sets the reply up for a refusal, and gives the body to send. */
export function refuse(reply: FastifyReply, refusal: Refusal): never {
  const status = statusByCode[refusal.code];
  reply.request.refusal = refusal;
  reply.code(status).header('content-type', `${problemType}; charset=utf-8`);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 503) reply.header('retry-after', '1');
  // Every route may answer with a problem, whatever its success looks like.
  return problemText(refusal) as never;
}

/** Sets the reply up for JSON that is text already, and gives the body to send. */
export function withJsonText(reply: FastifyReply, json: string): never {
  reply.header('content-type', 'application/json; charset=utf-8');
  return json as never;
}

export const sayUnchanged = (reply: FastifyReply): FastifyReply => reply.header(unchangedHeader, 'true');

/** What a handler returns: the result, or the problem that stands for a refusal. */
export function answer<Result>(reply: FastifyReply, result: Result | Refusal): Result {
  if (result instanceof Refusal) return refuse(reply, result);
  if (isUnchanged(result)) sayUnchanged(reply);
  return result;
}
