import type { Feed } from '../ledger/events/feed.js';
import { coalesced } from '../toolkit/coalesced.js';

/** Under load the bus never rests, and each look costs the database a transaction. */
const gapMs = 25;

/** Where the feed ends, looked up once for all the workers. */
export class FeedEnd {
  position = 0;

  readonly look = coalesced(async () => {
    this.position = await this.feed.end();
    this.onLook();
  }, gapMs);

  constructor(
    readonly feed: Feed,
    readonly onLook: () => void,
  ) {}
}
