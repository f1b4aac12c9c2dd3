import type { RowOf } from '../../database/table.js';
import type { NewItem } from '../../protocol/campaign-requests.js';
import type { ItemView } from '../../protocol/campaigns.js';
import { notFound } from '../../protocol/problems.js';
import { defineLookup, defineRecord } from '../records/record-type.js';

export type Counter = 'stock' | 'unreleased' | 'held' | 'sold';

export const items = defineRecord(
  'onrush_items',
  {
    campaignId: 'key',
    sku: 'key',
    place: 'integer',
    title: 'text?',
    imageUrl: 'text?',
    price: 'integer',
    listPrice: 'integer?',
    perBuyerLimit: 'integer?',
    /** As the campaign's. */
    highestLimit: 'integer?',
    stock: 'integer',
    unreleased: 'integer',
    held: 'integer',
    sold: 'integer',
    /** Orders that were ever held or awarded. */
    wonOrders: 'integer',
    /** Orders that are paid or settled, and what they were charged, less refunds. */
    paidOrders: 'integer',
    revenue: 'integer',
    stamp: 'integer',
  },
  { key: ['campaignId', 'sku'], campaign: 'campaignId', counters: ['held', 'sold'], stamp: 'stamp' },
);

/** Its counters change only by `countUnits`. */
export type Item = Omit<RowOf<typeof items>, Counter> & { readonly [Field in Counter]: number };

export const itemsOfCampaign = defineLookup(items, { by: ['campaignId'], rest: ['sku'] });

export const noItem = notFound('item in this campaign');

export const availableOf = (item: Item): number => item.stock - item.unreleased - item.held - item.sold;

/** As the shop listed them. */
export const inOrder = (items: Iterable<Item>): Item[] => [...items].sort((one, other) => one.place - other.place);

export const makeItem = (campaignId: string, place: number, request: NewItem): Item => ({
  campaignId,
  sku: request.sku,
  place,
  title: request.title ?? null,
  imageUrl: request.imageUrl ?? null,
  price: request.price,
  listPrice: request.listPrice ?? null,
  perBuyerLimit: request.perBuyerLimit ?? null,
  highestLimit: request.perBuyerLimit ?? null,
  stock: request.stock,
  unreleased: 0,
  held: 0,
  sold: 0,
  wonOrders: 0,
  paidOrders: 0,
  revenue: 0,
  stamp: 0,
});

export const itemView = (item: Item): ItemView => ({
  sku: item.sku,
  title: item.title,
  imageUrl: item.imageUrl,
  price: item.price,
  listPrice: item.listPrice,
  perBuyerLimit: item.perBuyerLimit,
  stock: item.stock,
  unreleased: item.unreleased,
  available: availableOf(item),
  held: item.held,
  sold: item.sold,
});

/** Lowering a limit takes nothing away, so the audit must keep allowing for the one that orders were granted under. */
export function highestLimit(before: number | null, limit: number | null, items: Iterable<Item>): number | null {
  if ([...items].every(({ held, sold }) => held + sold === 0)) return limit;
  return before === null || limit === null ? null : Math.max(before, limit);
}
