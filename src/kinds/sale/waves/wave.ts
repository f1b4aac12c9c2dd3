import { type RowOf, typed } from '../../../database/table.js';
import { toTimestamp } from '../../../protocol/time.js';
import type { WaveView } from '../../../protocol/waves.js';
import type { Book } from '../../../rules/book.js';
import { type Campaign, isOver } from '../../../rules/campaigns/campaign.js';
import { defineLookup, defineRecord } from '../../../rules/records/record-type.js';
import type { SaleTerms } from '../terms.js';

type WaveItems = NonNullable<WaveView['items']>;

export const waveRecords = defineRecord(
  'onrush_waves',
  {
    campaignId: 'key',
    id: 'key',
    startsAt: 'integer',
    endsAt: 'integer',
    /** Its units have been released, and its start announced. This is never taken back. */
    started: 'flag',
    audienceId: 'key?',
    perBuyerLimit: 'integer?',
    items: typed<WaveItems | null>('json'),
    /** The sum of their `release`, for the audit. */
    units: 'integer',
    /** As an item's. */
    wonOrders: 'integer',
    paidOrders: 'integer',
    revenue: 'integer',
    stamp: 'integer',
  },
  { key: ['campaignId', 'id'], campaign: 'campaignId', stamp: 'stamp' },
);

export type Wave = RowOf<typeof waveRecords>;

export const wavesOfCampaign = defineLookup(waveRecords, { by: ['campaignId'], rest: ['id'] });

/** Each list is in the order of time. A wave that the campaign's end has cut off is only in `all`. */
export interface Timeline {
  all: Wave[];
  /** Those that have started, or will as soon as the campaign catches up. */
  begun: Wave[];
  present: Wave | undefined;
  later: Wave[];
}

const noWaves: Timeline = { all: [], begun: [], present: undefined, later: [] };

const timelines = new WeakMap<Book, Timeline & Pick<Campaign, 'endsAt' | 'ended'>>();

/** A book has one time, so its claims share this until the campaign's end moves. */
export function timelineOf(book: Book<SaleTerms>): Timeline {
  const { campaign, now } = book;
  if (!campaign.terms.waves) return noWaves;
  const { endsAt } = campaign;
  const ended = campaign.ended || campaign.voidedAt !== null;
  const known = timelines.get(book);
  if (known?.endsAt === endsAt && known.ended === ended) return known;
  const all = book.find(wavesOfCampaign, { campaignId: campaign.id }).toSorted(byStart);
  const begun = all.filter(({ started, startsAt }) => started || (!ended && startsAt <= now && startsAt < endsAt));
  const isOn = !ended && !isOver(campaign, now);
  const present = isOn ? begun.findLast((wave) => now < wave.endsAt) : undefined;
  const later = isOn ? all.filter(({ started, startsAt }) => !started && now < startsAt) : [];
  const timeline = { all, begun, present, later, endsAt, ended };
  timelines.set(book, timeline);
  return timeline;
}

export function waveById(book: Book<SaleTerms>, id: string | null): Wave | undefined {
  const { all, present } = timelineOf(book);
  return present?.id === id ? present : all.find((wave) => wave.id === id);
}

export const forgetTimeline = (book: Book): boolean => timelines.delete(book);

export const byStart = (one: { startsAt: number }, other: { startsAt: number }): number =>
  one.startsAt - other.startsAt;

const bySku = new WeakMap<WaveItems, Map<string, WaveItems[number]>>();

/** Absent if every item is on sale. */
export function itemsBySku({ items }: Pick<Wave, 'items'>): ReadonlyMap<string, WaveItems[number]> | undefined {
  if (!items) return undefined;
  if (!bySku.has(items)) bySku.set(items, new Map(items.map((entry) => [entry.sku, entry])));
  return bySku.get(items);
}

export const unitsIn = ({ items }: Pick<Wave, 'items'>): number =>
  (items ?? []).reduce((sum, { release }) => sum + release, 0);

/** With no item, it may be any. */
export const sells = (wave: Wave, item: { sku: string } | undefined): boolean =>
  item === undefined || (itemsBySku(wave)?.has(item.sku) ?? true);

export const waveView = ({ id, startsAt, endsAt, audienceId, perBuyerLimit, items }: Wave): WaveView => ({
  id,
  startsAt: toTimestamp(startsAt),
  endsAt: toTimestamp(endsAt),
  audienceId,
  perBuyerLimit,
  items,
});
