import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import type { preValidationHookHandler } from 'fastify';
import { busy, invalidField } from '../../protocol/problems.js';
import { Refused } from '../answers/failures.js';
import type { Api } from '../services.js';

// Decoded leniently, two buyer ids in another encoding could turn into the same text.
const notUtf8 = invalidField('', 'The body must be UTF-8.');

/** Takes JSON alone, and an empty body as none. */
export function acceptJson(api: Api): void {
  const parse = api.getDefaultJsonParser('error', 'error');
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('application/json', { parseAs: 'buffer' }, (request, body: Buffer, done) => {
    // A failure here would close the connection, so the refusal is left for a hook to send.
    if (!request.openRequest?.takeJson(body.length)) request.refusal = busy;
    if (body.length === 0 || request.refusal) done(null, undefined);
    else if (isUtf8(body)) parse(request, body.toString(), done);
    else done(new Refused(notUtf8));
  });
}

const takesNoBody = invalidField('', 'This call takes no body.');

/** For a route that has no schema for one. Some clients cannot send less than an empty object. */
export const refuseBody: preValidationHookHandler = ({ body }, _, done) =>
  done(body == null || isDeepStrictEqual(body, {}) ? undefined : new Refused(takesNoBody));
