import { createRemoteJWKSet, errors, jwtVerify } from 'jose';
import type { Logger } from 'pino';
import { Refusal } from '../../protocol/problems.js';
import { coalesced } from '../../toolkit/coalesced.js';
import {
  type Claims,
  clockToleranceSeconds,
  invalidToken,
  type Jwks,
  type Proof,
  proofOf,
  type VerifyBuyerToken,
} from './buyer-tokens.js';

/** An HS256 signature has this many characters, and every asymmetric one has more. */
const hs256Length = 43;

const timeoutMs = 5000;
const fetchGapMs = 2000;
const refreshMs = 60_000;

// The set gives only a key whose type, curve and `alg` fit the token's algorithm.
const algorithms = [
  ...['RS', 'PS', 'ES'].flatMap((kind) => [256, 384, 512].map((bits) => kind + bits)),
  'EdDSA',
  'Ed25519',
];

const unavailable = new Refusal('unavailable', 'The key for this buyer token cannot be fetched just now. Ask again.');

/**
 * The keys last fetched stay good until a later fetch succeeds. A token of an unknown key waits for a fetch that starts
 * after it came, so a new key is never refused, and all such tokens share one fetch in `fetchGapMs`.
 */
export async function alsoFromJwks(
  verifyHs256: VerifyBuyerToken,
  { url, issuer, audience }: Jwks,
  logger: Logger,
): Promise<VerifyBuyerToken> {
  // Left to itself, the set drops its keys when they are old, and fetches for each token while fetches fail.
  const keys = createRemoteJWKSet(url, {
    timeoutDuration: timeoutMs,
    cacheMaxAge: Infinity,
    cooldownDuration: Infinity,
  });
  const fetchKeys = coalesced(async () => {
    try {
      await keys.reload();
      return true;
    } catch (error) {
      const { message, cause } = error as Error & { cause?: { code?: unknown } };
      logger.warn({ code: cause?.code }, `Cannot fetch ONRUSH_JWKS_URL: ${message}`);
      return false;
    }
  }, fetchGapMs);
  await fetchKeys();
  setInterval(fetchKeys, refreshMs).unref();

  async function verify(token: string, mayFetch: boolean): Promise<Proof | Refusal> {
    try {
      const { payload } = await jwtVerify<Claims>(token, knownKey, options);
      return proofOf(token, payload);
    } catch (error) {
      if (!(mayFetch && error instanceof errors.JWKSNoMatchingKey)) return invalidToken((error as Error).message);
      return (await fetchKeys()) ? verify(token, false) : unavailable;
    }
  }
  const options = {
    algorithms,
    issuer,
    audience,
    requiredClaims: ['exp', 'sub'],
    clockTolerance: clockToleranceSeconds,
  };
  const knownKey = (...about: Parameters<typeof keys>) =>
    keys.fresh ? keys(...about) : Promise.reject(new errors.JWKSNoMatchingKey());
  // The length only chooses the verifier. Each pins its own algorithms.
  return (token) => (token.at(-hs256Length - 1) === '.' ? verifyHs256(token) : verify(token, true));
}
