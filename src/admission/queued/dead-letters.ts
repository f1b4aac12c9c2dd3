import type { DeadLetterList } from '../../protocol/dead-letters.js';
import { toTimestamp } from '../../rules/timestamps.js';
import type { Queue } from '../../toolkit/queue/queue.js';
import { claimsIn } from './message.js';

/** A message may be dead because this version cannot read it. */
function ticketIdsIn(body: string): string[] {
  try {
    return claimsIn(body).map(({ ticket }) => ticket.id);
  } catch {
    return [];
  }
}

export async function listDeadLetters(queue: Queue, limit: number): Promise<DeadLetterList> {
  const { dead } = await queue.count();
  const data = (await queue.listDead(limit)).map(({ id, body, attempts, error, failedAt }) => ({
    id,
    ticketIds: ticketIdsIn(body),
    attempts,
    error,
    failedAt: toTimestamp(failedAt),
  }));
  return { data, total: dead };
}
