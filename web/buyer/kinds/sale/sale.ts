import type { ShownCampaign } from '../../../../src/client/browser.js';
import type { Stock } from '../../../../src/protocol/live.js';

/** A campaign of any kind that sells items. */
export type Sale = Extract<ShownCampaign, { items: unknown }>;

export function restocked<Of extends Sale>(sale: Of, { items }: Extract<Stock, { items: unknown }>): Of {
  const counts = new Map(items.map((item) => [item.sku, item]));
  return { ...sale, items: sale.items.map((item) => ({ ...item, ...counts.get(item.sku) })) };
}
