import type { NewItem } from '../../protocol/campaign-requests.js';
import type { ItemView } from '../../protocol/campaigns.js';
import { notFound } from '../../protocol/problems.js';

export interface Item {
  campaignId: string;
  sku: string;
  place: number;
  title: string | null;
  price: number;
  listPrice: number | null;
  stock: number;
  held: number;
  sold: number;
  /** Orders that were ever held or awarded. */
  wonOrders: number;
  /** Orders that are paid or settled, and the sum of their amounts. */
  paidOrders: number;
  revenue: number;
  /** The rest is for a red packet, whose one item has a unit for each share. Its money is `fund`. */
  fund: number;
  awarded: number;
  returned: number;
  bestAmount: number;
  bestOrderId: string | null;
}

export const noItem = notFound('item in this campaign');

export const availableOf = (item: Item): number => item.stock - item.held - item.sold;

export const makeItem = (campaignId: string, place: number, request: NewItem, fund = 0): Item => ({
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
  fund,
  awarded: 0,
  returned: 0,
  bestAmount: 0,
  bestOrderId: null,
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
