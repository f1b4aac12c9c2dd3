import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { classifyFailure } from '../../ledger/classify-failure.js';
import { invalidFields, Refusal, statusByCode } from '../../protocol/problems.js';
import { problemText, problemType, refuse } from './answers.js';

/** Carries a refusal out of a parser or a validator, where there is no reply to hand. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
  }
}

const bug = new Refusal(
  'internal_error',
  "Something went wrong. The server's log has it, under this answer's X-Request-Id.",
);

function refusalFor(error: FastifyError, request: FastifyRequest): Refusal {
  if (error instanceof Refused) return error.refusal;
  const { statusCode = 500 } = error;
  if (statusCode === 413)
    return new Refusal('too_large', `The body may be ${request.routeOptions.bodyLimit} bytes at most.`);
  if (statusCode === 415)
    return new Refusal('invalid_request', 'Send the body as JSON, with Content-Type: application/json.');
  if (statusCode < 500) return invalidFields([{ path: '', message: error.message }]);
  return classifyFailure(error) ?? bug;
}

export type ReportFailure = (error: unknown, context: { requestId: string }) => void;

export function handleFailure(report: ReportFailure) {
  return (error: FastifyError, request: FastifyRequest, reply: FastifyReply): void => {
    const refusal = refusalFor(error, request);
    if (statusByCode[refusal.code] >= 500) report(error, { requestId: request.id });
    reply.send(refuse(reply, refusal));
  };
}

/** For when there is no reply to hand. It closes the socket. */
export function refuseOnSocket(socket: Socket, refusal: Refusal): void {
  const body = problemText(refusal);
  const status = statusByCode[refusal.code];
  socket.on('error', () => {});
  if (socket.writable) {
    socket.write(
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: ${problemType}\r\n` +
        `Content-Length: ${Buffer.byteLength(body)}\r\n` +
        `Connection: close\r\n\r\n${body}`,
    );
  }
  socket.destroy();
}

export function handleMalformedRequest({ code, message }: Error & { code: string }, socket: Socket): void {
  // A client that connected ahead of need would take a refusal for the answer to its first request.
  if (code === 'ECONNRESET' || socket.bytesRead === 0) socket.destroy();
  else refuseOnSocket(socket, new Refusal(code === 'HPE_HEADER_OVERFLOW' ? 'too_large' : 'invalid_request', message));
}
