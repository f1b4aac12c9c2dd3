import type { Page } from '../database/page-of-rows.js';
import type { Ledger } from '../ledger/ledger.js';
import { listCampaigns, type Timed } from '../ledger/queries/campaign-queries.js';
import { type CampaignQuery, type CampaignView, type ShownCampaign, shownCampaign } from '../protocol/campaigns.js';
import { Batcher } from '../toolkit/batcher.js';
import { FreshCache } from '../toolkit/fresh-cache.js';

export interface Display {
  shown: ShownCampaign;
  /** Set if only this audience may see the campaign. */
  viewers: string | undefined;
}

export interface Showing extends Page<Display> {
  serverTime: string;
  stale: boolean;
}

const freshForMs = 1000;

function toDisplay(campaign: CampaignView): Display {
  const { audience } = campaign;
  return {
    shown: shownCampaign.parse(campaign),
    viewers: audience?.restricts.includes('view') ? audience.id : undefined,
  };
}

/** The public face of campaigns, from memory. No claim rests on it. */
export class Storefront {
  readonly #cache = new FreshCache<Timed<Page<Display>>>({
    reuseForMs: 500,
    waitForMs: 400,
    maxSize: 200_000,
    sizeOf: ({ value }) =>
      value.data.reduce((size, { shown }) => size + 10 + ('items' in shown ? shown.items.length : 0), 5),
  });

  /** Anyone can ask for a page that is not cached, so pages are read one at a time and few may wait. */
  readonly #pages = new Batcher<CampaignQuery, Timed<Page<CampaignView>>>({
    batchWeight: 1,
    backlogWeight: 200,
    patienceMs: 2000,
    run: async (jobs) => {
      for (const job of jobs) job.resolve(await listCampaigns(this.ledger.store, job.input, true));
    },
  });

  constructor(readonly ledger: Ledger) {}

  /** A page of one campaign, or of none. */
  campaign(id: string): Promise<Showing> {
    return this.#show(id, async () => {
      const { value, now } = await this.ledger.find.campaign(id);
      return { value: { data: value ? [value] : [], next: null }, now };
    });
  }

  listed(query: CampaignQuery): Promise<Showing> {
    return this.#show(JSON.stringify(query), () => this.#pages.submit(query));
  }

  async #show(key: string, read: () => Promise<Timed<Page<CampaignView>>>): Promise<Showing> {
    const reading = await this.#cache.get(key, async () => {
      const { value, now } = await read();
      return { value: { data: value.data.map(toDisplay), next: value.next }, now };
    });
    const ageMs = performance.now() - reading.startedAtMs;
    const { value, now } = reading.value;
    return {
      data: value.data,
      next: value.next,
      serverTime: new Date(now + ageMs).toISOString(),
      stale: ageMs > freshForMs,
    };
  }
}
