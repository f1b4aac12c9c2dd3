import { randomUUID } from 'node:crypto';
import { createSigner } from 'fast-jwt';
import type { CampaignView } from '../protocol/campaigns.js';
import { dayMs } from '../protocol/time.js';

export interface MadeUpBuyer {
  id: string;
  token: string;
}

/** The shop's key if only the shop may claim. */
export type Credentials = { apiKey: string } | { buyerSecret: string };

const tokenLifetimeMs = dayMs;
const idLength = randomUUID().length;

/** No two share one. */
export const identitiesOf = (copy: CampaignView, id: string): Record<string, string> | undefined =>
  'limitBy' in copy && copy.limitBy.length > 0 ? Object.fromEntries(copy.limitBy.map((name) => [name, id])) : undefined;

/**
 * Gives the function that hands out the next buyer. Tokens are signed here, before the clock starts, and kept outside
 * the heap. Ids are random, as real ones are scattered over the buyers' index, which costs more than a run of neighbours.
 */
export function prepareBuyers(copy: CampaignView, credentials: Credentials, count: number): () => MadeUpBuyer {
  if ('apiKey' in credentials) return () => ({ id: randomUUID(), token: credentials.apiKey });
  // With the clock fixed, all are of one length.
  const sign = createSigner({
    key: credentials.buyerSecret,
    algorithm: 'HS256',
    expiresIn: tokenLifetimeMs,
    clockTimestamp: Date.now(),
  });
  const recordOf = (sub: string): string => sub + sign({ sub, identities: identitiesOf(copy, sub) });
  const size = recordOf(randomUUID()).length;
  const records = Buffer.alloc(count * size);
  for (let place = 0; place < count; place++) records.write(recordOf(randomUUID()), place * size, 'latin1');
  let offset = 0;
  return () => {
    const record = records.toString('latin1', offset, offset + size);
    offset += size;
    return { id: record.slice(0, idLength), token: record.slice(idLength) };
  };
}
