import { once } from 'node:events';
import { coalesced } from '../toolkit/coalesced.js';
import { repeat } from '../toolkit/repeat.js';
import { Courier } from './courier.js';
import type { FailedDeliveries } from './failed-deliveries.js';
import { FeedEnd } from './feed-end.js';
import type { Subscriptions } from './subscriptions.js';
import type { Transports } from './transports.js';

export interface Dispatching {
  subscriptions: Subscriptions;
  failures: FailedDeliveries;
  transports: Transports;
  onError(error: unknown): void;
}

/**
 * Keeps a courier running for each subscription that is not paused, until `stopping` aborts. It fails if it cannot
 * read the subscriptions, so that a process that can may take over.
 */
export async function dispatch(options: Dispatching, stopping: AbortSignal): Promise<void> {
  const { subscriptions, failures, transports, onError } = options;
  const { feed } = subscriptions;
  const couriers = new Map<string, Courier>();
  const end = new FeedEnd(feed, () => {
    for (const courier of couriers.values()) courier.follow();
  });
  const depot = { end, subscriptions, failures, onError };
  /** The version at which each was last seen paused. */
  let paused = new Map<string, number>();
  const leaving = new Map<string, Promise<void>>();
  const failed = new AbortController();
  const over = AbortSignal.any([stopping, failed.signal]);

  function dismiss(id: string, courier: Courier): void {
    couriers.delete(id);
    leaving.set(
      id,
      courier
        .stop()
        .catch(onError)
        .finally(() => leaving.delete(id)),
    );
  }

  const review = coalesced(async () => {
    // The successor of a courier that is still leaving must start from the position that it saves last.
    const notYet = new Set(leaving.keys());
    const versions = await subscriptions.versions();
    const isNew = (id: string): boolean => !couriers.has(id) && !notYet.has(id) && paused.get(id) !== versions.get(id);
    const all = [...versions.keys()].some(isNew) ? await subscriptions.all() : undefined;
    if (over.aborted) return;
    for (const [id, courier] of couriers) {
      if (versions.get(id) === courier.subscription.version) continue;
      dismiss(id, courier);
      notYet.add(id);
    }
    if (!all) return;
    paused = new Map(all.filter(({ settings }) => settings.paused).map(({ id, version }) => [id, version]));
    for (const one of all)
      if (isNew(one.id) && !one.settings.paused) couriers.set(one.id, new Courier(one, transports.open(one), depot));
  });
  const look = async (): Promise<void> => (couriers.size > 0 ? end.look() : undefined);

  async function retryDue(): Promise<void> {
    if (couriers.size > 0) for (const id of await failures.whoseAreDue()) couriers.get(id)?.retry();
  }

  async function saveAll(): Promise<void> {
    for (const courier of couriers.values()) courier.save();
  }

  async function removeLeftQueues(): Promise<void> {
    for (const id of await subscriptions.withLeftQueues()) {
      // A courier that is still at work would declare them again.
      await review();
      await leaving.get(id);
      if (over.aborted || !(await transports.removeQueues(id))) return;
      await subscriptions.forgetLeftQueues(id);
    }
  }

  const polls = [
    repeat(250, review, (error) => failed.abort(error)),
    repeat(50, look, onError),
    repeat(250, retryDue, onError),
    repeat(100, saveAll, onError),
    repeat(1000, removeLeftQueues, onError),
  ];
  const unsubscribes = [
    feed.onNews('events', () => void look().catch(() => {})),
    feed.bus.subscribe(
      'subscriptions',
      () =>
        void review()
          .then(look)
          .catch(() => {}),
    ),
  ];
  if (!over.aborted) await once(over, 'abort');
  for (const unsubscribe of unsubscribes) unsubscribe();
  for (const [id, courier] of couriers) dismiss(id, courier);
  await Promise.all([...polls.map((poll) => poll.stop()), ...leaving.values()]);
  failed.signal.throwIfAborted();
}
