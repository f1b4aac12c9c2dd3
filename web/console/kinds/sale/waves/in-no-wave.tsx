import type { JSX } from 'preact';
import { count } from '../../../../shared/figures.js';
import { t } from '../../../../shared/language.js';
import { isOver, useOpening } from '../../../campaigns/status.js';
import type { Sale } from '../values.js';
import { wavesLeft } from './waves-left.js';

/** An item that is added or renamed joins no wave that chooses its items. */
export function InNoWave({ sale }: { sale: Sale }): JSX.Element | null {
  const waves = wavesLeft(sale);
  if (sale.waves.length === 0 || waves.some((wave) => wave.items === null)) return null;
  const inWaves = new Set(waves.flatMap((wave) => wave.items ?? []).map(({ sku }) => sku));
  const left = sale.items.filter(({ sku }) => !inWaves.has(sku)).map(({ sku }) => sku);
  if (left.length === 0) return null;
  const [howMany, some] = [count(left.length), left.slice(0, 5).join(t(', ', '、')) + (left.length > 5 ? '…' : '')];
  return (
    <p class="notice warn">
      {t(
        `Items in no open or later wave, which will not be on sale: ${howMany} (${some}).`,
        `有 ${howMany} 个商品不在进行中或后续的场次中，不会开售：${some}。`,
      )}
    </p>
  );
}

/** Says when an item that is added now will be on sale. */
export function OpeningOfNewItem({ sale }: { sale: Sale }): JSX.Element {
  const openingOf = useOpening();
  if (sale.waves.length === 0 || isOver(sale)) return <p>{openingOf(sale)}</p>;
  const first = wavesLeft(sale).find(({ items }) => items === null);
  if (first) return <p>{openingOf(first.id === sale.wave?.id ? sale : { ...sale, wave: null, nextWave: first })}</p>;
  return (
    <p class="notice warn">
      {t(
        'No open or later wave takes a new item. It will not be on sale until you put it in a wave that has not started.',
        '进行中和后续的场次都不包含新商品。将其加入尚未开始的场次后才会开售。',
      )}
    </p>
  );
}
