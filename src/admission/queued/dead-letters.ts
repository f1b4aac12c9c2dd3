import type { DeadLetterList } from '../../protocol/dead-letters.js';
import { limits } from '../../protocol/limits.js';
import { dayMs, toTimestamp } from '../../protocol/time.js';
import type { QueuedClaim } from '../../rules/claims/queued-claims.js';
import type { Queue } from '../../toolkit/queue/queue.js';
import { claimsIn, toMessage } from './message.js';

/** A message may be dead because this version cannot read it. */
function readableClaimsIn(body: string): QueuedClaim[] {
  try {
    return claimsIn(body);
  } catch {
    return [];
  }
}

export async function listDeadLetters(queue: Queue, limit: number): Promise<DeadLetterList> {
  const { dead } = await queue.count();
  const data = (await queue.listDead(limit)).map(({ id, body, attempts, error, failedAt }) => ({
    id,
    ticketIds: readableClaimsIn(body).map(({ ticket }) => ticket.id),
    attempts,
    error,
    failedAt: toTimestamp(failedAt),
  }));
  return { data, total: dead };
}

/** The claims of other buyers stay in their letters. */
export const forgetInLetters = (queue: Queue, buyerId: string): Promise<void> =>
  queue.reviseDead(({ body }) => {
    const claims = readableClaimsIn(body);
    const others = claims.filter((claim) => claim.buyerId !== buyerId);
    if (others.length === claims.length) return body;
    return others.length > 0 ? toMessage(others) : null;
  });

/** By then their tickets are not found any more, so a replay would write nothing. */
export const discardOldLetters = (queue: Queue, now: number): Promise<void> =>
  queue.reviseDead(({ body, failedAt }) => (failedAt < now - limits.ticketDays * dayMs ? null : body));
