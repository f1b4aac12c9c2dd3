import { once } from 'node:events';
import { coalesced } from '../toolkit/coalesced.js';
import { repeat } from '../toolkit/repeat.js';
import { DeliveryWorker } from './delivery-worker.js';
import type { FailedDeliveries } from './failed-deliveries.js';
import { FeedEnd } from './feed-end.js';
import type { Subscriptions } from './subscriptions.js';
import type { Transports } from './transports.js';

export interface DispatchOptions {
  subscriptions: Subscriptions;
  failures: FailedDeliveries;
  transports: Transports;
  onError(error: unknown): void;
}

/**
 * Keeps a worker running for each subscription that is not paused, until `stopping` aborts. It fails if it cannot
 * read the subscriptions, so that a process that can may take over.
 */
export async function dispatch(options: DispatchOptions, stopping: AbortSignal): Promise<void> {
  const { subscriptions, failures, transports, onError } = options;
  const { feed } = subscriptions;
  const workers = new Map<string, DeliveryWorker>();
  const end = new FeedEnd(feed, (hasShrunk) => {
    // Their successors start from the stored positions. They themselves would pass over new events.
    if (hasShrunk) for (const [id, worker] of workers) dismiss(id, worker);
    for (const worker of workers.values()) worker.follow();
  });
  const services = { end, subscriptions, failures, onError };
  /** The version at which each was last seen paused. */
  let paused = new Map<string, number>();
  const leaving = new Map<string, Promise<void>>();
  const failed = new AbortController();
  const over = AbortSignal.any([stopping, failed.signal]);

  function dismiss(id: string, worker: DeliveryWorker): void {
    workers.delete(id);
    leaving.set(
      id,
      worker
        .stop()
        .catch(onError)
        .finally(() => leaving.delete(id)),
    );
  }

  const review = coalesced(async () => {
    // The successor of a worker that is still leaving must start from the position that it saves last.
    const notYet = new Set(leaving.keys());
    const versions = await subscriptions.versions();
    const isNew = (id: string): boolean => !workers.has(id) && !notYet.has(id) && paused.get(id) !== versions.get(id);
    const all = [...versions.keys()].some(isNew) ? await subscriptions.all() : undefined;
    if (over.aborted) return;
    for (const [id, worker] of workers) {
      if (versions.get(id) === worker.subscription.version) continue;
      dismiss(id, worker);
      notYet.add(id);
    }
    if (!all) return;
    paused = new Map(all.filter(({ settings }) => settings.paused).map(({ id, version }) => [id, version]));
    for (const one of all)
      if (isNew(one.id) && !one.settings.paused)
        workers.set(one.id, new DeliveryWorker(one, transports.open(one), services));
  });
  const look = async (): Promise<void> => (workers.size > 0 ? end.look() : undefined);

  async function retryDue(): Promise<void> {
    if (workers.size > 0) for (const id of await failures.whoseAreDue()) workers.get(id)?.retry();
  }

  async function saveAll(): Promise<void> {
    for (const worker of workers.values()) worker.save();
  }

  async function removeLeftQueues(): Promise<void> {
    for (const id of await subscriptions.withLeftQueues()) {
      // A worker that is still at work would declare them again.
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
  for (const [id, worker] of workers) dismiss(id, worker);
  await Promise.all([...polls.map((poll) => poll.stop()), ...leaving.values()]);
  failed.signal.throwIfAborted();
}
