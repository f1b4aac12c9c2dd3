import { isUtf8 } from 'node:buffer';
import { createSigner, createVerifier } from 'fast-jwt';
import { Refusal } from '../protocol/problems.js';
import { toBuyerId } from '../protocol/values.js';

export interface Proof {
  buyerId: string;
  expiresAt: number;
}

export type VerifyBuyerToken = (token: string) => Proof | Refusal;

const invalid = (fault: string): Refusal => new Refusal('unauthorized', `The buyer token is not valid. ${fault}`);

function proofOf(token: string, { sub, exp }: { sub: unknown; exp: number }): Proof | Refusal {
  const buyerId = toBuyerId(sub);
  if (buyerId === undefined)
    return invalid('The sub claim must be 1 to 128 characters with no control characters, or a whole number.');
  // The mark that bytes of another encoding decode to, under which different buyers would become one.
  if (buyerId.includes('\uFFFD') && !isUtf8(Buffer.from(token.split('.')[1] as string, 'base64url')))
    return invalid('The claims must be UTF-8.');
  return { buyerId, expiresAt: exp * 1000 };
}

export function createBuyerTokenVerifier(secret: string): VerifyBuyerToken {
  const verify = createVerifier({ key: secret, algorithms: ['HS256'], requiredClaims: ['exp', 'sub'] });
  return (token) => {
    try {
      return proofOf(token, verify(token));
    } catch (error) {
      return invalid((error as Error).message);
    }
  };
}

export function signBuyerToken(secret: string, buyerId: string, lifetimeSeconds: number): string {
  return createSigner({ key: secret, algorithm: 'HS256', expiresIn: lifetimeSeconds * 1000 })({ sub: buyerId });
}
