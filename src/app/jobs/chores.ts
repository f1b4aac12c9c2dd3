import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '../../http/services.js';
import { pruneFeed } from '../../ledger/events/prune-feed.js';
import { type Repeating, repeat } from '../../toolkit/repeat.js';
import type { FailureOf } from '../monitoring/logging.js';

const pauseMs = 5000;

/** Together they would take all the connections. */
const apartMs = 100;

/** Tidies until `stopping` aborts. Each chore runs for itself, so one that fails or is slow holds up no other. */
export async function doChores(services: Services, failureOf: FailureOf, stopping: AbortSignal): Promise<void> {
  const { ledger, entrance, subscriptions } = services;
  const chores: Record<string, (signal: AbortSignal) => Promise<unknown>> = {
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
  };
  const running: Repeating[] = [];
  for (const [name, chore] of Object.entries(chores)) {
    if (stopping.aborted) break;
    running.push(repeat(pauseMs, chore, failureOf(`tidy ${name}`)));
    await sleep(apartMs, undefined, { signal: stopping }).catch(() => {});
  }
  if (!stopping.aborted) await once(stopping, 'abort');
  await Promise.all(running.map((chore) => chore.stop()));
}
