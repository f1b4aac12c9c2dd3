import assert from 'node:assert/strict';
import type { AudienceRule } from '../../protocol/campaign-requests.js';
import { invalidField, type Refusal } from '../../protocol/problems.js';
import type { Batch } from '../batch.js';
import { defineLookup, defineRecord } from '../records/record-type.js';

/** These are only read, and by a statement of the audiences' own. */
const memberships = defineRecord(
  'memberships',
  { buyerId: 'key', audienceId: 'key' },
  { key: ['buyerId', 'audienceId'], campaign: 'audienceId' },
);

export const membership = defineLookup(memberships, { by: ['buyerId', 'audienceId'] });

export function refuseMissingAudience(batch: Batch, audience: AudienceRule | null): Refusal | undefined {
  if (!audience) return undefined;
  const exists = batch.namedAudiences.get(audience.id);
  assert(exists !== undefined, 'An audience was read that the operation did not give as its `namesAudience`');
  return exists ? undefined : invalidField('audience.id', `names no audience: create "${audience.id}" first`);
}
