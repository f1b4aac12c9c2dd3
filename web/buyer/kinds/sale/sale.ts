import type { Item, ShownCampaign } from '../../../../src/client/browser.js';
import type { Stock } from '../../../../src/protocol/live.js';

/** A campaign of any kind that sells items. */
export type Sale = Extract<ShownCampaign, { items: unknown }>;

export const nameOf = ({ title, sku }: Item): string => title ?? sku;

export const totalOf = (items: Item[], field: 'stock' | 'available' | 'held'): number =>
  items.reduce((sum, item) => sum + item[field], 0);

/** A waiting room keeps its line for the holds that may lapse. */
export const unitsToBeHad = ({ available, held }: Item, { protection }: Sale): number =>
  available || (protection?.waitingRoom ? held : 0);

export const canBeHad = (item: Item, sale: Sale): boolean => unitsToBeHad(item, sale) > 0;

export function restocked<Of extends Sale>(sale: Of, { items }: Extract<Stock, { items: unknown }>): Of {
  const counts = new Map(items.map((item) => [item.sku, item]));
  return { ...sale, items: sale.items.map((item) => ({ ...item, ...counts.get(item.sku) })) };
}
