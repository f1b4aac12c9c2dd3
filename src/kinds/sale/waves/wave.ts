import { type RowOf, typed } from '../../../database/table.js';
import type { WaveView } from '../../../protocol/waves.js';
import type { Book } from '../../../rules/book.js';
import { defineLookup, defineRecord } from '../../../rules/records/record-type.js';
import { toTimestamp } from '../../../rules/timestamps.js';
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

export interface Timeline {
  /** In the order of time. */
  all: Wave[];
  present: Wave | undefined;
  later: Wave[];
}

const noWaves: Timeline = { all: [], present: undefined, later: [] };

const timelines = new WeakMap<Book, Timeline>();

/** A book has one time, so its claims share this. */
export function timelineOf(book: Book<SaleTerms>): Timeline {
  if (!book.campaign.terms.waves) return noWaves;
  let timeline = timelines.get(book);
  if (!timeline) {
    const all = book.find(wavesOfCampaign, { campaignId: book.campaign.id }).toSorted(byStart);
    const isLater = ({ started, startsAt }: Wave): boolean => !started && book.now < startsAt;
    const present = all.findLast((wave) => !isLater(wave) && book.now < wave.endsAt);
    timeline = { all, present, later: all.filter(isLater) };
    timelines.set(book, timeline);
  }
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
export function entriesOf({ items }: Pick<Wave, 'items'>): ReadonlyMap<string, WaveItems[number]> | undefined {
  if (!items) return undefined;
  if (!bySku.has(items)) bySku.set(items, new Map(items.map((entry) => [entry.sku, entry])));
  return bySku.get(items);
}

export const unitsIn = ({ items }: Pick<Wave, 'items'>): number =>
  (items ?? []).reduce((sum, { release }) => sum + release, 0);

/** With no item, it may be any. */
export const sells = (wave: Wave, item: { sku: string } | undefined): boolean =>
  item === undefined || (entriesOf(wave)?.has(item.sku) ?? true);

export const waveView = ({ id, startsAt, endsAt, audienceId, perBuyerLimit, items }: Wave): WaveView => ({
  id,
  startsAt: toTimestamp(startsAt),
  endsAt: toTimestamp(endsAt),
  audienceId,
  perBuyerLimit,
  items,
});
