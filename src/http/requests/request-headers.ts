import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { invalidField } from '../../protocol/problems.js';
import { opaque } from '../../protocol/values.js';
import type { GivenKey } from '../../rules/campaigns/request-key.js';
import type { Claim } from '../../rules/claims/claim.js';
import { fingerprint } from '../../toolkit/fingerprint.js';
import { Refused } from '../answers/failures.js';

// These schemas describe the headers in the OpenAPI document. The functions below read and check them.

export const keyHeader = z.object({
  'idempotency-key': opaque
    .optional()
    .describe('Makes a repeat safe: the same key and body answer 200 and change nothing. `"a"` and `a` are one key.'),
});

export const versionHeader = z.object({
  'if-match': z
    .string()
    .optional()
    .describe('The `version` that was read, such as "3". Any other is a `version_conflict`.'),
});

/** A string of RFC 9651, in which the IETF's draft for the header puts the key. Most clients send it bare. */
const quotedString = /^"((?:[^"\\]|\\["\\])*)"$/;

const noKey = { idempotencyKey: null };

export function idempotencyKeyOf(request: FastifyRequest): Pick<Claim, 'idempotencyKey' | 'quotedKey'> {
  const header = request.headers['idempotency-key'];
  if (header === undefined) return noKey;
  const text = Buffer.from(header as string, 'latin1').toString();
  const key = quotedString.exec(text)?.[1]?.replace(/\\(.)/g, '$1') ?? text;
  if (opaque.safeParse(key).success && !key.includes('\uFFFD'))
    return { idempotencyKey: key, quotedKey: key === text ? undefined : text };
  throw new Refused(
    invalidField('Idempotency-Key', 'must be 1 to 128 characters of UTF-8, with no control characters'),
  );
}

export function requestKeyOf(request: FastifyRequest, scope: string): GivenKey | undefined {
  const { idempotencyKey, quotedKey } = idempotencyKeyOf(request);
  return idempotencyKey === null
    ? undefined
    : { scope, idempotencyKey, quotedKey, fingerprint: fingerprint(request.body as object) };
}

export function expectedVersionOf(request: FastifyRequest): number | undefined {
  const header = request.headers['if-match'];
  if (header === undefined || header === '*') return undefined;
  // A proxy that compresses makes the tag weak, and people leave out the quotes.
  const digits = /^(?:W\/)?"?(\d{1,15})"?$/.exec(header)?.[1];
  if (digits === undefined) throw new Refused(invalidField('If-Match', 'must be one version, such as "3"'));
  return Number(digits);
}
