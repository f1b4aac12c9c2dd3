import type { Feed } from '../ledger/events/feed.js';
import { coalesced } from '../toolkit/coalesced.js';

/** Under load the bus never rests, and each look costs the database a transaction. */
const gapMs = 25;

/** Where the feed ends, looked up once for all the workers. */
export class FeedEnd {
  position = 0;

  readonly look = coalesced(async () => {
    const before = this.position;
    this.position = await this.feed.end();
    this.onLook(this.position < before);
  }, gapMs);

  constructor(
    readonly feed: Feed,
    /** The feed shrinks in a restore, or in a failover to a standby that lacked its end. */
    readonly onLook: (hasShrunk: boolean) => void,
  ) {}
}
