import { Refusal } from '../../protocol/problems.js';
import type { Batch } from '../batch.js';

/** The `Idempotency-Key` of a campaign's creation or a stock change. A claim's key is kept on its order. */
export interface RequestKey {
  /** The campaign's id for a stock change. Empty for a creation. */
  scope: string;
  idempotencyKey: string;
  /** A digest of the request's body. */
  fingerprint: string;
}

export const keyReused = new Refusal('key_reused', 'This Idempotency-Key was used for a different request.');

export function recallKey(batch: Batch, key: RequestKey | undefined): 'new' | 'repeat' | Refusal {
  const known = batch.requestKeys.find(
    ({ scope, idempotencyKey }) => scope === key?.scope && idempotencyKey === key.idempotencyKey,
  );
  if (!known) return 'new';
  return known.fingerprint === key?.fingerprint ? 'repeat' : keyReused;
}

export function rememberKey(batch: Batch, key: RequestKey | undefined): void {
  if (key) batch.requestKeys.push(key);
}
