import { signBuyerToken } from '../../client/sign-buyer-token.js';
import { toBuyerId } from '../../protocol/values.js';
import type { Flags } from '../config/config.js';
import { readSecret } from '../config/secrets.js';

export function signToken(
  flags: Flags,
  buyerId: string,
  lifetimeSeconds: number,
  identities?: Record<string, string>,
): string {
  if (toBuyerId(buyerId) === undefined)
    throw new Error('A buyer id must be 1 to 128 characters, with no control characters.');
  return signBuyerToken(readSecret('buyerSecret', flags), buyerId, lifetimeSeconds, identities);
}
