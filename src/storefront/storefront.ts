import { LRUCache } from 'lru-cache';
import type { CampaignWatch } from '../ledger/events/campaign-watch.js';
import type { Ledger } from '../ledger/ledger.js';
import { type CampaignQuery, storefrontQuery, viewersOf } from '../protocol/campaigns.js';
import { FreshCache } from '../toolkit/cache/fresh-cache.js';
import { type Reading, SharedReadings } from '../toolkit/cache/shared-readings.js';
import type { Locks } from '../toolkit/lock/locks.js';
import type { RedisConnection } from '../toolkit/redis/redis-connection.js';
import { isUsualPage, sharedPages, widened } from '../toolkit/shared-pages.js';
import { CampaignIds } from './campaign-ids.js';
import { type PublicCampaign, type PublicPage, startOf, toPublicPage } from './public-page.js';

export interface CachedPage {
  page: PublicPage;
  /** When it was read, and the present, by the database's clock. */
  readAt: number;
  now: number;
  stale: boolean;
}

const freshForMs = 1000;
const emptyPage = toPublicPage({ data: [], next: null });
const firstPage = storefrontQuery.parse({});

/** No campaign's id has a space in it. */
const pagesGroup = 'all pages';

/** A miss says nothing once it is old: the campaign may have been made since. */
const isFound = ({ data }: PublicPage): boolean => data.length > 0;

const lifetimeMsOf = (page: PublicPage): number => (isFound(page) ? 3_600_000 : 2000);

/** The public face of campaigns, from a cache. No claim rests on it. */
export class Storefront {
  readonly ids: CampaignIds;
  readonly #cache: FreshCache<PublicPage>;
  /** Anyone can ask for pages of their own. They must not push out what everybody asks for, here or in Redis. */
  readonly #otherPages: FreshCache<PublicPage>;

  /** The audiences of the campaigns that an edit has left restricted. An old view that is fallen back on predates it. */
  readonly #restricted = new LRUCache<string, string>({ max: 10_000 });

  readonly #readPage = sharedPages(1, (queries: CampaignQuery[]) => {
    const onDamage = (error: Error): void => void this.ledger.emit('unheardFailure', error);
    return Promise.all(
      queries.map(async (query) => toPublicPage(await this.ledger.listCampaigns(query, true), onDamage)),
    );
  });

  constructor(
    readonly ledger: Ledger,
    watch: CampaignWatch,
    sharing: { redis: RedisConnection; locks: Locks } | undefined,
  ) {
    this.ids = new CampaignIds(ledger.database, watch);
    const cacheOf = (mib: number, shared?: SharedReadings<PublicPage>) =>
      new FreshCache<PublicPage>({
        now: () => ledger.now(),
        maxSize: mib * 1024 * 1024,
        sizeOf: ({ data }) => data.reduce((size, { fields }) => size + fields.length + 200, 500),
        goodUntil: ({ goodUntil }) => goodUntil,
        shared,
      });
    this.#cache = cacheOf(32, sharing && new SharedReadings(sharing.redis, sharing.locks, lifetimeMsOf));
    this.#otherPages = cacheOf(16);
    watch.on('changed', (type, campaign) => {
      const { id, listed } = campaign;
      if (type === 'campaign.updated') this.#restricted.set(id, viewersOf(campaign));
      if (type === 'campaign.created') this.#restricted.delete(id);
      this.#cache.invalidate(id);
      if (type === 'campaign.deleted') this.#cache.forget({ key: id, group: id });
      if (!listed && type !== 'campaign.updated') return;
      for (const cache of [this.#cache, this.#otherPages]) cache.invalidate(pagesGroup);
    });
  }

  /** A page of one campaign, or of none. */
  async campaign(id: string): Promise<CachedPage> {
    if (this.ids.mayHave(id) || (await this.ids.mayHaveNow(id))) return this.likelyCampaign(id);
    return this.#toCachedPage({ value: emptyPage, readAt: this.ledger.now() });
  }

  /** The same, with no look at the filter of ids. */
  async likelyCampaign(id: string): Promise<CachedPage> {
    const read = async (): Promise<PublicPage> => {
      const campaign = await this.ledger.findForCrowd.campaign(id);
      return campaign ? toPublicPage({ data: [{ campaign, cursor: null }], next: null }) : emptyPage;
    };
    return this.#toCachedPage(await this.#cache.get({ key: id, group: id, read, isFallback: isFound }));
  }

  async listed(asked: CampaignQuery): Promise<CachedPage> {
    const query = widened(asked);
    const source = { key: `page ${JSON.stringify(query)}`, group: pagesGroup, read: () => this.#readPage(query) };
    const { value, readAt } = await (isUsualPage(query) ? this.#cache : this.#otherPages).get(source);
    return this.#toCachedPage({ value: startOf(value, asked.limit), readAt });
  }

  /** Reads the first page and what is on sale, so that a new process has a view to fall back on. */
  async warmUp(): Promise<void> {
    const { data } = await this.ledger.listCampaigns({ ...firstPage, status: 'live' }, true);
    await Promise.all([this.listed(firstPage), ...data.map(({ campaign }) => this.likelyCampaign(campaign.id))]);
  }

  #toCachedPage({ value, readAt }: Reading<PublicPage>): CachedPage {
    const now = this.ledger.now();
    const isHidden = ({ id, viewers }: PublicCampaign): boolean => viewers !== (this.#restricted.peek(id) ?? viewers);
    const hide = (campaign: PublicCampaign): PublicCampaign => ({
      ...campaign,
      viewers: this.#restricted.peek(campaign.id) ?? campaign.viewers,
    });
    const page = value.data.some(isHidden) ? { ...value, data: value.data.map(hide) } : value;
    return { page, readAt, now, stale: now - readAt > freshForMs };
  }
}
