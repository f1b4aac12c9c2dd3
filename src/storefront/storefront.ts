import { LRUCache } from 'lru-cache';
import type { CampaignWatch } from '../ledger/events/campaign-watch.js';
import type { Ledger } from '../ledger/ledger.js';
import { listWithCursors } from '../ledger/queries/campaign-queries.js';
import { type CampaignQuery, campaignQuery, viewersOf } from '../protocol/campaigns.js';
import { FreshCache } from '../toolkit/cache/fresh-cache.js';
import { type Reading, SharedReadings } from '../toolkit/cache/shared-readings.js';
import type { Locks } from '../toolkit/lock/locks.js';
import type { RedisConnection } from '../toolkit/redis/redis-connection.js';
import { isUsualPage, sharedPages, widened } from '../toolkit/shared-pages.js';
import { CampaignIds } from './campaign-ids.js';
import { type Display, type Shelf, startOf, toShelf } from './display.js';

export interface Showing {
  shelf: Shelf;
  /** When it was read, and the present, by the database's clock. */
  readAt: number;
  now: number;
  stale: boolean;
}

const freshForMs = 1000;
const emptyShelf = toShelf({ data: [], next: null });
const firstPage = campaignQuery.parse({});

/** No campaign's id has a space in it. */
const pagesGroup = 'all pages';

/** A miss says nothing once it is old: the campaign may have been made since. */
const isFound = ({ data }: Shelf): boolean => data.length > 0;

const lifetimeMsOf = (shelf: Shelf): number => (isFound(shelf) ? 3_600_000 : 2000);

/** The public face of campaigns, from a cache. No claim rests on it. */
export class Storefront {
  readonly ids: CampaignIds;
  readonly #cache: FreshCache<Shelf>;
  /** Anyone can ask for pages of their own. They must not push out what everybody asks for, here or in Redis. */
  readonly #otherPages: FreshCache<Shelf>;

  /** The audiences of the campaigns that an edit has left restricted. An old view that is fallen back on predates it. */
  readonly #restricted = new LRUCache<string, string>({ max: 10_000 });

  readonly #readPage = sharedPages(1, (queries: CampaignQuery[]) => {
    const { store } = this.ledger;
    const onDamage = (error: Error): void => void store.happenings.emit('damage', error);
    return Promise.all(queries.map(async (query) => toShelf(await listWithCursors(store, query, true), onDamage)));
  });

  constructor(
    readonly ledger: Ledger,
    watch: CampaignWatch,
    sharing: { redis: RedisConnection; locks: Locks } | undefined,
  ) {
    this.ids = new CampaignIds(ledger.store, watch);
    const cacheOf = (mib: number, shared?: SharedReadings<Shelf>) =>
      new FreshCache<Shelf>({
        now: () => ledger.now(),
        maxSize: mib * 1024 * 1024,
        sizeOf: ({ data }) => data.reduce((size, { fields }) => size + fields.length + 200, 500),
        shared,
      });
    this.#cache = cacheOf(32, sharing && new SharedReadings(sharing.redis, sharing.locks, lifetimeMsOf));
    this.#otherPages = cacheOf(16);
    watch.on('changed', (type, campaign) => {
      const { id, listed } = campaign;
      if (type === 'campaign.updated') this.#restricted.set(id, viewersOf(campaign));
      this.#cache.invalidate(id);
      if (!listed && type !== 'campaign.updated') return;
      for (const cache of [this.#cache, this.#otherPages]) cache.invalidate(pagesGroup);
    });
  }

  /** A shelf of one campaign, or of none. */
  async campaign(id: string): Promise<Showing> {
    if (this.ids.mayHave(id) || (await this.ids.mayHaveNow(id))) return this.likelyCampaign(id);
    return this.#toShowing({ value: emptyShelf, readAt: this.ledger.now() });
  }

  /** The same, with no look at the filter of ids. */
  async likelyCampaign(id: string): Promise<Showing> {
    const read = async (): Promise<Shelf> => {
      const campaign = await this.ledger.findForCrowd.campaign(id);
      return campaign ? toShelf({ data: [{ campaign, cursor: null }], next: null }) : emptyShelf;
    };
    return this.#toShowing(await this.#cache.get({ key: id, group: id, read, isFallback: isFound }));
  }

  async listed(asked: CampaignQuery): Promise<Showing> {
    const query = widened(asked);
    const source = { key: `page ${JSON.stringify(query)}`, group: pagesGroup, read: () => this.#readPage(query) };
    const { value, readAt } = await (isUsualPage(query) ? this.#cache : this.#otherPages).get(source);
    return this.#toShowing({ value: startOf(value, asked.limit), readAt });
  }

  /** Reads the first page and what is on sale, so that a new process has a view to fall back on. */
  async warmUp(): Promise<void> {
    const { data } = await listWithCursors(this.ledger.store, { ...firstPage, status: 'live' }, true);
    await Promise.all([this.listed(firstPage), ...data.map(({ campaign }) => this.likelyCampaign(campaign.id))]);
  }

  #toShowing({ value, readAt }: Reading<Shelf>): Showing {
    const now = this.ledger.now();
    const isHidden = ({ id, viewers }: Display): boolean => viewers !== (this.#restricted.peek(id) ?? viewers);
    const hide = (display: Display): Display => ({
      ...display,
      viewers: this.#restricted.peek(display.id) ?? display.viewers,
    });
    const shelf = value.data.some(isHidden) ? { ...value, data: value.data.map(hide) } : value;
    return { shelf, readAt, now, stale: now - readAt > freshForMs };
  }
}
