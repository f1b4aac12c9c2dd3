import type { AudienceRule } from '../../protocol/campaign-requests.js';
import { invalidField, type Refusal } from '../../protocol/problems.js';
import type { Batch } from '../batch.js';

/** The operation must have given the id as its `namesAudience`. */
export function refuseMissingAudience(batch: Batch, audience: AudienceRule | null): Refusal | undefined {
  if (!audience || batch.audienceIds.has(audience.id)) return undefined;
  return invalidField('audience.id', `names no audience: create "${audience.id}" first`);
}
