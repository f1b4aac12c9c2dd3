import { EventEmitter, once } from 'node:events';
import type { Feed } from '../ledger/events/feed.js';
import { coalesced } from '../toolkit/coalesced.js';

/** Under load the bus never rests, and each look costs the database a transaction. */
const gapMs = 25;

/** Where the feed ends, looked up once for all the couriers. */
export class FeedEnd {
  readonly #moves = new EventEmitter().setMaxListeners(0);
  #position = 0;

  readonly look = coalesced(async () => {
    this.#position = await this.feed.end();
    this.#moves.emit('moved');
  }, gapMs);

  constructor(readonly feed: Feed) {}

  /** Resolves once there are events after this position. */
  async past(position: number, signal: AbortSignal): Promise<void> {
    while (this.#position <= position) await once(this.#moves, 'moved', { signal });
  }
}
