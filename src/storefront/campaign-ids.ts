import { BloomFilter } from 'bloomfilter';
import type { Database } from '../database/database.js';
import type { CampaignWatch } from '../ledger/events/campaign-watch.js';
import { countCampaigns, listCampaignIds } from '../ledger/queries/campaign-queries.js';

/** Past this, a campaign that another process made could be missing for longer than the storefront's second. */
const trustForMs = 900;

const catchUpEveryMs = 250;

/** A Bloom filter of every campaign's id, so that requests for ids that do not exist cost no read. */
export class CampaignIds {
  #filter: BloomFilter | undefined;
  #filling: BloomFilter | undefined;
  #room = 0;
  #askedAtMs = Number.NEGATIVE_INFINITY;

  constructor(
    readonly database: Database,
    readonly watch: CampaignWatch,
  ) {
    watch.on('changed', (type, { id }) => {
      if (type !== 'campaign.created') return;
      if (!this.#filter?.test(id)) this.#room--;
      this.#filter?.add(id);
      this.#filling?.add(id);
    });
  }

  /** False only if no such campaign existed a second ago. */
  mayHave(id: string): boolean {
    return !this.#filter || this.#filter.test(id) || performance.now() - this.watch.follower.upToMs > trustForMs;
  }

  /** A lone miss is checked against the feed, as the campaign may be brand new. In a flood, few are. */
  async mayHaveNow(id: string): Promise<boolean> {
    if (performance.now() - this.#askedAtMs < catchUpEveryMs) return false;
    this.#askedAtMs = performance.now();
    await this.watch.follower.catchUp();
    return this.mayHave(id);
  }

  /** Fills the filter at first, and a larger one whenever it is full. What is made meanwhile comes from the feed. */
  async fillIfNeeded(stopping: AbortSignal): Promise<void> {
    if (this.#filter && this.#room > 0) return;
    const count = await countCampaigns(this.database);
    const room = Math.max(count, 100_000);
    const filter = BloomFilter.withTargetError(count + room, 0.001);
    this.#filling = filter;
    try {
      for (let after: string | undefined = ''; after !== undefined; ) {
        if (stopping.aborted) return;
        const ids = await listCampaignIds(this.database, after);
        for (const id of ids) filter.add(id);
        after = ids.at(-1);
      }
      this.#filter = filter;
      this.#room = room;
    } finally {
      this.#filling = undefined;
    }
  }
}
