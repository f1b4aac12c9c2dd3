import { isUtf8 } from 'node:buffer';
import { createSigner, createVerifier } from 'fast-jwt';
import { toBuyerId } from '../protocol/values.js';

/** Gives the buyer id that a token proves, and throws an error that names the fault otherwise. */
export type VerifyBuyerToken = (token: string) => string;

export function createBuyerTokenVerifier(secret: string): VerifyBuyerToken {
  const verify = createVerifier({ key: secret, algorithms: ['HS256'], requiredClaims: ['exp', 'sub'] });
  return (token) => {
    const buyerId = toBuyerId(verify(token).sub);
    if (buyerId === undefined) {
      throw new Error('The sub claim must be 1 to 128 characters with no control characters, or a whole number.');
    }
    // The mark that bytes of another encoding decode to, under which different buyers would become one.
    if (buyerId.includes('\uFFFD') && !isUtf8(Buffer.from(token.split('.')[1] as string, 'base64url'))) {
      throw new Error('The claims must be UTF-8.');
    }
    return buyerId;
  };
}

export function signBuyerToken(secret: string, buyerId: string, lifetimeSeconds: number): string {
  return createSigner({ key: secret, algorithm: 'HS256', expiresIn: lifetimeSeconds * 1000 })({ sub: buyerId });
}
