import { once } from 'node:events';
import { discardOldLetters } from '../../admission/queued/dead-letters.js';
import type { Services } from '../../http/services.js';
import { pruneFeed } from '../../ledger/events/prune-feed.js';
import { retireCampaigns } from '../../ledger/retention/old-campaigns.js';
import { discardOldKeys } from '../../ledger/retention/old-keys.js';
import { discardOldTickets } from '../../ledger/retention/old-tickets.js';
import { pause } from '../../toolkit/pause.js';
import { type Repeating, repeat } from '../../toolkit/repeat.js';
import type { FailureOf } from '../monitoring/logging.js';

const pauseMs = 5000;

/** Together they would take all the connections. */
const apartMs = 100;

const longestGapMs = 3_600_000;

type Chore = (stopping: AbortSignal) => Promise<unknown>;

/** For a chore whose search may be long. While it finds nothing to do, it gets a hundredth of the time. */
function sparingly(chore: (stopping: AbortSignal) => Promise<number>): Chore {
  let nextAtMs = 0;
  return async (stopping) => {
    const startedAtMs = performance.now();
    if (startedAtMs < nextAtMs || (await chore(stopping)) > 0) return;
    nextAtMs = startedAtMs + Math.min(100 * (performance.now() - startedAtMs), longestGapMs);
  };
}

/** Tidies until `stopping` aborts. Each chore runs for itself, so one that fails or is slow holds up no other. */
export async function doChores(services: Services, failureOf: FailureOf, stopping: AbortSignal): Promise<void> {
  const { ledger, entrance, subscriptions, settings, intake } = services;
  const chores: Record<string, Chore> = {
    relay: ledger.feed.relay,
    nodes: () => services.nodes.forgetDead(),
    deliveries: (signal) => services.failedDeliveries.discardOld(signal),
    events: async (signal) => pruneFeed(ledger.database, await subscriptions.lowestPosition(), signal),
    challenges: (signal) => entrance.challenges.forgetExpired(signal),
    rooms: (signal) => entrance.rooms.discardEnded(signal),
    counts: (signal) => services.countSums.discardOld(signal),
    sessions: () => services.access.deleteExpired(),
    activity: (signal) => services.access.activity.discardOld(signal),
    rehearsals: (signal) => ledger.rehearsals.removeAbandoned(signal),
    audiences: (signal) => services.audiences.lists.discardLoose(signal),
    erasures: (signal) => services.erasures.finishAbandoned(signal),
    campaigns: sparingly((signal) => retireCampaigns(ledger, () => settings.current.retainDays, signal)),
    tickets: sparingly((signal) => discardOldTickets(ledger, signal)),
    keys: sparingly((signal) => discardOldKeys(ledger.database, signal)),
  };
  const running: Repeating[] = [];
  // On RabbitMQ, a look at the dead letters keeps every other reader of them waiting.
  if (intake)
    running.push(
      repeat(longestGapMs, () => discardOldLetters(intake.queue, ledger.now()), failureOf('tidy dead letters')),
    );
  for (const [name, chore] of Object.entries(chores)) {
    if (stopping.aborted) break;
    running.push(repeat(pauseMs, chore, failureOf(`tidy ${name}`)));
    await pause(apartMs, stopping);
  }
  if (!stopping.aborted) await once(stopping, 'abort');
  await Promise.all(running.map((chore) => chore.stop()));
}
