import type { Event } from '../../protocol/events.js';
import { coalesced } from '../../toolkit/coalesced.js';
import { type Repeating, repeat } from '../../toolkit/repeat.js';
import type { Feed, FeedTopic } from './feed.js';
import { readStretch } from './stretches.js';

const pollMs = 250;

/** Under load the bus never rests, and each pass costs the database a transaction. */
const gapMs = 25;

/** Hands on the feed's events from a position that it keeps in memory. The bus wakes it, and it polls besides. */
export class Follower {
  /** By `performance.now()`: every event that was committed before this has been handed on. */
  upToMs = Number.NEGATIVE_INFINITY;
  readonly catchUp = coalesced(() => this.#readOn(), gapMs);

  constructor(
    readonly feed: Feed,
    readonly topic: FeedTopic,
    private position: number,
    readonly take: (events: Event[]) => void,
  ) {}

  start(onError: (error: unknown) => void): Repeating {
    const polling = repeat(pollMs, this.catchUp, onError);
    const unsubscribe = this.feed.onNews(this.topic, () => void this.catchUp().catch(() => {}));
    return {
      stop() {
        unsubscribe();
        return polling.stop();
      },
    };
  }

  async #readOn(): Promise<void> {
    const startedAtMs = performance.now();
    const { stretches, database } = this.feed;
    const end = await this.feed.end();
    // A database that was restored from a backup has a shorter feed.
    this.position = Math.min(this.position, end);
    while (this.position < end) {
      const stretch = await (this.topic === 'events'
        ? stretches.after(this.position)
        : readStretch(database, this.position, true));
      this.position = stretch.end;
      this.take(stretch.events);
    }
    this.upToMs = startedAtMs;
  }
}
