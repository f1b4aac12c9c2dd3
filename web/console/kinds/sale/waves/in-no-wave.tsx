import type { JSX } from 'preact';
import { count } from '../../../../shared/figures.js';
import { t } from '../../../../shared/language.js';
import type { Sale } from '../values.js';

/** An item that is added or renamed joins no wave that chooses its items. */
export function InNoWave({ sale: { waves, items } }: { sale: Sale }): JSX.Element | null {
  if (waves.length === 0 || waves.some((wave) => wave.items === null)) return null;
  const inWaves = new Set(waves.flatMap((wave) => wave.items ?? []).map(({ sku }) => sku));
  const left = items.filter(({ sku }) => !inWaves.has(sku)).map(({ sku }) => sku);
  if (left.length === 0) return null;
  const [howMany, some] = [count(left.length), left.slice(0, 5).join(t(', ', '、')) + (left.length > 5 ? '…' : '')];
  return (
    <p class="notice warn">
      {t(
        `Items in no wave, which will not be on sale: ${howMany} (${some}).`,
        `有 ${howMany} 个商品不在任何场次中，不会开售：${some}。`,
      )}
    </p>
  );
}
