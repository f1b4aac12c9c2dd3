import { Refusal } from '../../protocol/problems.js';
import type { Batch } from '../batch.js';
import type { Needs } from '../command.js';

/** The `Idempotency-Key` of a campaign's creation or a stock change. A claim's key is kept on its order. */
export interface RequestKey {
  /** The campaign's id for a stock change. Empty for a creation. */
  scope: string;
  idempotencyKey: string;
  /** A digest of the request's body. */
  fingerprint: string;
}

export interface GivenKey extends RequestKey {
  /** The header as it came, if the key was in quotation marks. A stored key may still have them. */
  quotedKey?: string;
}

export const keyReused = new Refusal('key_reused', 'This Idempotency-Key was used for a different request.');

export function needsOfKey(needs: Needs, { key }: { key: GivenKey | undefined }): void {
  if (key) needs.requestKey(key.scope, key.idempotencyKey);
  if (key?.quotedKey) needs.requestKey(key.scope, key.quotedKey);
}

/** The record that was stored under a request's key. */
export function findByKey<Keyed extends { idempotencyKey: string | null }>(
  records: readonly Keyed[],
  { idempotencyKey, quotedKey }: { idempotencyKey: string | null; quotedKey?: string },
): Keyed | undefined {
  if (idempotencyKey === null) return undefined;
  const quoted = quotedKey && records.find((record) => record.idempotencyKey === quotedKey);
  return quoted || records.find((record) => record.idempotencyKey === idempotencyKey);
}

export function recallKey(batch: Batch, key: GivenKey | undefined): 'new' | 'repeat' | Refusal {
  const known =
    key &&
    findByKey(
      batch.requestKeys.filter(({ scope }) => scope === key.scope),
      key,
    );
  if (!known) return 'new';
  return known.fingerprint === key?.fingerprint ? 'repeat' : keyReused;
}

export function rememberKey(batch: Batch, key: GivenKey | undefined): void {
  if (key) batch.requestKeys.push(key);
}
