import { isUtf8 } from 'node:buffer';
import { createVerifier, TokenError } from 'fast-jwt';
import { Refusal } from '../../protocol/problems.js';
import { toBuyerId } from '../../protocol/values.js';

export interface Proof {
  buyerId: string;
  expiresAt: number;
  identities: unknown;
}

export interface Claims {
  sub: unknown;
  exp: number;
  identities?: unknown;
}

export interface Jwks {
  url: URL;
  issuer: string;
  audience: string;
}

export type VerifyBuyerToken = (token: string) => Proof | Refusal | Promise<Proof | Refusal>;

export const invalidToken = (fault: string): Refusal =>
  new Refusal('unauthorized', `The buyer token is not valid. ${fault}`);

/** For `nbf`, as the signer's clock may be fast. The libraries allow it for `exp` too, but `proofOf` does not. */
export const clockToleranceSeconds = 60;

/** In seconds this is past the year 33000, and in milliseconds it was in 2001. */
const leastInMilliseconds = 1e12;

export function proofOf(token: string, { sub, exp, identities }: Claims): Proof | Refusal {
  if (exp >= leastInMilliseconds) return invalidToken('The exp claim must be in seconds, not milliseconds.');
  if (exp * 1000 <= Date.now()) return invalidToken('The token has expired.');
  const buyerId = toBuyerId(sub);
  if (buyerId === undefined)
    return invalidToken('The sub claim must be 1 to 128 characters with no control characters, or a whole number.');
  // The mark that bytes of another encoding decode to, under which different buyers would become one.
  if (buyerId.includes('\uFFFD') && !isUtf8(Buffer.from(token.split('.')[1] as string, 'base64url')))
    return invalidToken('The claims must be UTF-8.');
  return { buyerId, expiresAt: exp * 1000, identities };
}

/** Tries the previous secret only on a token that the present one did not sign. */
export function createBuyerTokenVerifier(secret: string, previousSecret?: string): (token: string) => Proof | Refusal {
  const verify = createVerifier({
    key: secret,
    algorithms: ['HS256'],
    requiredClaims: ['exp', 'sub'],
    clockTolerance: clockToleranceSeconds * 1000,
  });
  const verifyPrevious = previousSecret === undefined ? undefined : createBuyerTokenVerifier(previousSecret);
  return (token) => {
    try {
      return proofOf(token, verify(token));
    } catch (error) {
      const { code, message } = error as TokenError;
      return verifyPrevious && code === TokenError.codes.invalidSignature
        ? verifyPrevious(token)
        : invalidToken(message);
    }
  };
}
