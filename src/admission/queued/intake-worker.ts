import type { Blocks } from '../../buyers/blocks.js';
import { type QueuedClaim, redeemTicket } from '../../rules/claims/queued-claims.js';
import { deadlineOf } from '../../rules/orders/ticket.js';
import type { Pace } from '../../toolkit/pace/pace.js';
import type { Consumer, QueueOptions } from '../../toolkit/queue/queue.js';
import type { Gate } from './gate.js';
import { claimsIn } from './message.js';

const times = (count: number, delayMs: number): number[] => Array<number>(count).fill(delayMs);

export const intakeQueue: QueueOptions = {
  name: 'intake',
  maxLength: 100_000,
  // Often while the tickets live. After that, a delivery only writes and announces their refusals.
  retryDelaysMs: [...times(60, 1000), ...times(6, 10_000), ...times(10, 60_000)],
};

/** At a capped pace a message is fed in slices, each a tenth of a second's worth. */
const slicesPerSecond = 10;

/** However long the last wait was, a new ticket gets its chance. */
const longestForeseenWaitMs = 20_000;

/** Feeds queued claims to the ledger's batches. A message is acknowledged once every claim in it has its row. */
export function createIntakeWorker(
  gate: Gate,
  blocks: Blocks,
  pace: Pace,
  onError: (error: unknown) => void,
): Consumer {
  const { ledger, settings } = gate;
  const perSecond = (): number | null => settings.current.intakePerSecond;
  let lastWaitMs = 0;

  async function redeem(claims: QueuedClaim[]): Promise<unknown[]> {
    const results = await Promise.allSettled(
      claims.map((claim) => {
        claim.claimsEnabled = settings.current.claimsEnabled;
        claim.mayBeBlocked = blocks.exist;
        return ledger.submit(redeemTicket, claim.ticket.campaignId, claim);
      }),
    );
    const decided = claims.filter((_, place) => results[place]?.status === 'fulfilled');
    await gate.settle(decided.map(({ ticket }) => ticket));
    return results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
  }

  /** Tickets that would lapse while they wait take no turn. Otherwise a long queue would spend all its turns on them. */
  async function waitForTurn(slice: QueuedClaim[], stopping: AbortSignal): Promise<void> {
    if (perSecond() === null) return;
    const askedAt = ledger.now();
    const turnAt = askedAt + Math.min(lastWaitMs + 1000, longestForeseenWaitMs);
    for (const claim of slice) claim.outOfTime = deadlineOf(claim.ticket) <= turnAt;
    const inTime = slice.filter(({ outOfTime }) => !outOfTime).length;
    if (inTime === 0) return;
    await pace.waitForTurn(inTime, perSecond, stopping);
    lastWaitMs = ledger.now() - askedAt;
  }

  async function feed(waiting: QueuedClaim[], stopping: AbortSignal): Promise<void> {
    const failures: unknown[] = [];
    while (waiting.length > 0) {
      const slice = waiting.splice(0, Math.ceil((perSecond() ?? Number.POSITIVE_INFINITY) / slicesPerSecond));
      await waitForTurn(slice, stopping);
      failures.push(...(await redeem(slice)));
    }
    if (failures.length > 0) throw failures[0];
  }

  return {
    prefetch: 16,
    async handle(body, stopping) {
      try {
        await feed(claimsIn(body), stopping);
      } catch (error) {
        if (!stopping.aborted) onError(error);
        throw error;
      }
    },
  };
}
