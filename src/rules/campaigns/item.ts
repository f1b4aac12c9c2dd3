import type { RowOf } from '../../database/table.js';
import type { NewItem } from '../../protocol/campaign-requests.js';
import type { ItemView } from '../../protocol/campaigns.js';
import { notFound } from '../../protocol/problems.js';
import { defineLookup, defineRecord } from '../records/record-type.js';

export type Counter = 'stock' | 'held' | 'sold';

export const items = defineRecord(
  'onrush_items',
  {
    campaignId: 'key',
    sku: 'key',
    place: 'integer',
    title: 'text?',
    price: 'integer',
    listPrice: 'integer?',
    stock: 'integer',
    held: 'integer',
    sold: 'integer',
    /** Orders that were ever held or awarded. */
    wonOrders: 'integer',
    /** Orders that are paid or settled, and the sum of their amounts. */
    paidOrders: 'integer',
    revenue: 'integer',
  },
  { key: ['campaignId', 'sku'], campaign: 'campaignId', counters: ['held', 'sold'] },
);

/** Its counters change only by `countUnits`. */
export type Item = Omit<RowOf<typeof items>, Counter> & { readonly [Field in Counter]: number };

export const itemsOfCampaign = defineLookup(items, { by: ['campaignId'], rest: ['sku'] });

export const noItem = notFound('item in this campaign');

export const availableOf = (item: Item): number => item.stock - item.held - item.sold;

export const makeItem = (campaignId: string, place: number, request: NewItem): Item => ({
  campaignId,
  sku: request.sku,
  place,
  title: request.title ?? null,
  price: request.price,
  listPrice: request.listPrice ?? null,
  stock: request.stock,
  held: 0,
  sold: 0,
  wonOrders: 0,
  paidOrders: 0,
  revenue: 0,
});

export const itemView = (item: Item): ItemView => ({
  sku: item.sku,
  title: item.title,
  price: item.price,
  listPrice: item.listPrice,
  stock: item.stock,
  available: availableOf(item),
  held: item.held,
  sold: item.sold,
});
