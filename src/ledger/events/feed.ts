import type { EventEmitter } from 'node:events';
import type { Database } from '../../database/database.js';
import { selectNumber } from '../../database/table.js';
import type { EventPage } from '../../protocol/events.js';
import type { Refusal } from '../../protocol/problems.js';
import type { Bus } from '../../toolkit/bus/bus.js';
import { coalesced } from '../../toolkit/coalesced.js';
import type { LedgerEvents } from '../store.js';
import { isAboutCampaign } from './event-batches.js';
import { type FeedQuery, readFeed } from './read-feed.js';
import { createRelay, selectFeedEnd } from './relay.js';
import { Stretches } from './stretches.js';

/** All of the feed, or its events about campaigns. */
export type FeedTopic = 'events' | 'campaigns';

/** Every change, in order and without gaps. */
export class Feed {
  readonly relay: () => Promise<void>;
  readonly stretches: Stretches;
  #lastEnd = 0;

  /** The position of the last event that was committed before the call, or of a later one. */
  readonly end = coalesced(async (): Promise<number> => {
    await this.relay();
    const end = (await this.database.query('snapshot', selectNumber(selectFeedEnd)))[0] as number;
    // After a restore, or a failover to a standby that lacked the end, the same positions get other events.
    if (end < this.#lastEnd) this.stretches.forget();
    this.#lastEnd = end;
    return end;
  });

  constructor(
    readonly database: Database,
    readonly ledger: EventEmitter<LedgerEvents>,
    readonly bus: Bus,
  ) {
    this.relay = createRelay(database);
    this.stretches = new Stretches(database);
    ledger.on('committed', (events) => {
      bus.publish('events');
      if (events.some(([type]) => isAboutCampaign(type))) bus.publish('campaigns');
    });
  }

  /** Includes every change that was answered before the call. */
  async read(query: FeedQuery): Promise<EventPage | Refusal> {
    await this.relay();
    return readFeed(this.database, query);
  }

  /** Tells of new events sooner than polling would. It may miss some. Gives the function that ends it. */
  onNews(topic: FeedTopic, listener: () => void): () => void {
    return this.bus.subscribe(topic, listener);
  }
}
