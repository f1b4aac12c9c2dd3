import { once } from 'node:events';
import { coalesced } from '../toolkit/coalesced.js';
import { repeat } from '../toolkit/repeat.js';
import { Courier } from './courier.js';
import type { FailedDeliveries } from './failed-deliveries.js';
import { FeedEnd } from './feed-end.js';
import type { Subscriptions } from './subscriptions.js';
import type { OpenTransport } from './transports.js';

export interface Dispatching {
  subscriptions: Subscriptions;
  failures: FailedDeliveries;
  openTransport: OpenTransport;
  onError(error: unknown): void;
}

/**
 * Keeps a courier running for each subscription that is not paused, until `stopping` aborts. It fails if it cannot
 * read the subscriptions, so that a process that can may take over.
 */
export async function dispatch(options: Dispatching, stopping: AbortSignal): Promise<void> {
  const { subscriptions, failures, openTransport, onError } = options;
  const { feed } = subscriptions;
  const end = new FeedEnd(feed);
  const couriers = new Map<string, Courier>();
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
    const wanted = new Map((await subscriptions.all()).map((one) => [one.id, one]));
    if (over.aborted) return;
    for (const [id, subscription] of wanted) {
      if (couriers.has(id) || notYet.has(id) || subscription.settings.paused) continue;
      const transport = openTransport(subscription);
      if (transport) couriers.set(id, new Courier(subscription, transport, { end, failures, onError }));
    }
    for (const [id, courier] of couriers) {
      if (wanted.get(id)?.version !== courier.subscription.version) dismiss(id, courier);
    }
  });
  const look = async (): Promise<void> => (couriers.size > 0 ? end.look() : undefined);

  const polls = [repeat(250, review, (error) => failed.abort(error)), repeat(100, look, onError)];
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
