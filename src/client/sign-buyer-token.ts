import { createSigner } from 'fast-jwt';

/** `identities` are for a campaign's `limitBy`. The buyer can read them in the token. */
export function signBuyerToken(
  secret: string,
  buyerId: string | number,
  lifetimeSeconds = 3600,
  identities?: Record<string, string | number>,
): string {
  // Otherwise every visitor whose id is missing, or has been rounded, would be one buyer.
  if (!(typeof buyerId === 'string' ? buyerId !== '' : Number.isSafeInteger(buyerId)))
    throw new TypeError('The buyer id must be text, or a whole number small enough to be exact.');
  if (!(Number.isSafeInteger(lifetimeSeconds) && lifetimeSeconds > 0))
    throw new RangeError('The lifetime must be a whole number of seconds, 1 or more.');
  return createSigner({ key: secret, algorithm: 'HS256', expiresIn: lifetimeSeconds * 1000 })({
    sub: String(buyerId),
    identities,
  });
}
