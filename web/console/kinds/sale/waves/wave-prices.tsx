import type { JSX } from 'preact';
import type { Item, Wave } from '../../../../../src/client/browser.js';
import { count } from '../../../../shared/figures.js';
import { t } from '../../../../shared/language.js';
import type { Sale } from '../values.js';
import { wavesLeft } from './waves-left.js';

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
  const isDraft = sale.status === 'draft';
  const hidden = (isDraft ? sale.waves : wavesLeft(sale)).flatMap((wave) =>
    (wave.items ?? []).filter(({ sku, price }) => price !== null && skus.has(sku)).map(({ sku }) => ({ sku, wave })),
  );
  if (hidden.length === 0) return '';
  const waves = [...new Set(hidden.map(({ wave }) => wave))];
  const places = waves.map((wave) => sale.waves.indexOf(wave) + 1);
  const howMany = count(new Set(hidden.map(({ sku }) => sku)).size);
  const isOpen = ({ id }: Wave): boolean => !isDraft && id === sale.wave?.id;
  return [
    t(
      `A wave’s own price hides the item’s. Items: ${howMany}. Waves: ${places.join(', ')}.`,
      `其中 ${howMany} 个商品在第 ${places.join('、')} 场另有场次价，届时以场次价为准。`,
    ),
    waves.some(isOpen) &&
      t(
        ' The open wave’s price is fixed. To stop selling at it, end the wave or pause the sale.',
        '进行中场次的价格不能修改。如需停止按该价销售，请结束该场次或暂停活动。',
      ),
    !waves.every(isOpen) &&
      t(' To change the price of a wave that has not started, change the wave.', '未开始的场次可在该场次中调整价格。'),
  ]
    .filter(Boolean)
    .join('');
}

export function HiddenByWaves({ sale, items }: { sale: Sale; items: { sku: string }[] }): JSX.Element | null {
  const warning = hiddenByWaves(sale, items);
  return warning ? <p class="notice warn">{warning}</p> : null;
}
