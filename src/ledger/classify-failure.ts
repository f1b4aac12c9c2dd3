import { faultOf } from '../database/database-error.js';
import { Refusal } from '../protocol/problems.js';
import { Overloaded } from '../toolkit/batcher.js';

const busy = new Refusal('busy', 'The server is too busy just now. Ask again.');
const unavailable = new Refusal(
  'unavailable',
  'The database cannot be reached. Ask again, with the same Idempotency-Key if you sent one.',
);

/** The refusal for a failure that will pass. Gives nothing for a bug. */
export function classifyFailure(error: unknown): Refusal | undefined {
  const fault = faultOf(error);
  if (error instanceof Overloaded || fault === 'locked' || fault === 'conflict') return busy;
  return fault === 'unavailable' ? unavailable : undefined;
}
