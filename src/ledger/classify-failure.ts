import { faultOf } from '../database/database-error.js';
import { busy, Refusal } from '../protocol/problems.js';
import { Overloaded } from '../toolkit/batcher.js';
import { DependencyDown } from '../toolkit/dependency.js';

const unavailable = new Refusal(
  'unavailable',
  'The database cannot be reached. Ask again, with the same Idempotency-Key if you sent one.',
);

/** The refusal for a failure that will pass. Gives nothing for a bug. */
export function classifyFailure(error: unknown): Refusal | undefined {
  if (error instanceof DependencyDown) return new Refusal('unavailable', error.message);
  const fault = faultOf(error);
  if (error instanceof Overloaded || fault === 'locked' || fault === 'conflict') return busy;
  return fault === 'unavailable' ? unavailable : undefined;
}
