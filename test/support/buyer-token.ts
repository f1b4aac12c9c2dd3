import { createHmac } from 'node:crypto';
import { buyerSecret } from './servers/onrush.js';

const encode = (part: object) =>
  (Buffer.isBuffer(part) ? part : Buffer.from(JSON.stringify(part))).toString('base64url');

export const epochSeconds = (fromNow = 0) => Math.floor(Date.now() / 1000) + fromNow;

/** Signs any claims, sound or not, without the library that Onrush verifies them with. */
export function signToken(claims: object, { alg = 'HS256', secret = buyerSecret } = {}): string {
  const signed = `${encode({ alg, typ: 'JWT' })}.${encode(claims)}`;
  if (alg === 'none') return `${signed}.`;
  return `${signed}.${createHmac(alg.replace('HS', 'sha'), secret).update(signed).digest('base64url')}`;
}

export const buyerToken = (buyerId: string | number, identities?: Record<string, string>) =>
  signToken({ sub: buyerId, exp: epochSeconds(3600), identities });
