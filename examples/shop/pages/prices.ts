import { type Client, type Item, type ShownCampaign, unwrap } from 'onrush/client';
import type { User } from '../accounts.js';

export type Sale = Exclude<ShownCampaign, { kind: 'red_packet' }>;

export interface PricedItem extends Item {
  /** What this user pays for one. */
  amount: number;
}

/** An item's `price` is before the discount, which may be for members alone. A quote tells what is really paid. */
export const pricedFor = (
  onrush: Client,
  { id: buyerId }: User,
  { id, items, discount }: Sale,
): Promise<PricedItem[]> =>
  Promise.all(
    items.map(async (item) => ({
      ...item,
      amount: discount ? unwrap(await onrush.quote(id, { buyerId, sku: item.sku })).amount : item.price,
    })),
  );
