import type { JSX } from 'preact';
import type { Item } from '../../../../../src/client/browser.js';
import { count } from '../../../../shared/figures.js';
import { t } from '../../../../shared/language.js';
import type { Sale } from '../values.js';

/** With the price that the open wave has for it, if any. */
export const pricedNow = (item: Item, { wave }: Sale): Item => ({
  ...item,
  price: wave?.items?.find(({ sku }) => sku === item.sku)?.price ?? item.price,
});

/** The items that a wave gives a price of its own, each with the lowest of those. */
export function lowestInWaves({ items, waves }: Sale): Item[] {
  const lowest = new Map<string, number>();
  for (const { sku, price } of waves.flatMap((wave) => wave.items ?? []))
    if (price !== null) lowest.set(sku, Math.min(price, lowest.get(sku) ?? price));
  return items.filter(({ sku }) => lowest.has(sku)).map((item) => ({ ...item, price: lowest.get(item.sku) as number }));
}

/** Says in which waves a change to the price of these items will not show. Empty if there is none. */
export function hiddenByWaves(sale: Sale, items: { sku: string }[]): string {
  const skus = new Set(items.map(({ sku }) => sku));
  const from = sale.status === 'draft' ? '' : (sale.wave ?? sale.nextWave)?.startsAt;
  const hidden = sale.waves.flatMap((wave, place) =>
    from === undefined || wave.startsAt < from
      ? []
      : (wave.items ?? [])
          .filter(({ sku, price }) => price !== null && skus.has(sku))
          .map(({ sku }) => ({ sku, place })),
  );
  if (hidden.length === 0) return '';
  const places = [...new Set(hidden.map(({ place }) => place + 1))];
  const howMany = count(new Set(hidden.map(({ sku }) => sku)).size);
  return t(
    `A wave’s own price hides the item’s. Items: ${howMany}. Waves: ${places.join(', ')}. To change that price, change the wave.`,
    `其中 ${howMany} 个商品在第 ${places.join('、')} 场另有场次价，届时以场次价为准。如需调整，请修改场次。`,
  );
}

export function HiddenByWaves({ sale, items }: { sale: Sale; items: Item[] }): JSX.Element | null {
  const warning = hiddenByWaves(sale, items);
  return warning ? <p class="notice warn">{warning}</p> : null;
}
