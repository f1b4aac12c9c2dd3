import type { JSX } from 'preact';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';

export interface Units {
  stock: number;
  held: number;
  sold: number;
}

/** The figures stand beside it, so it says nothing to a screen reader. */
export function StockBar({ stock, held, sold }: Units): JSX.Element {
  const share = (units: number): { width: string } => ({ width: `${(100 * units) / (stock || 1)}%` });
  return (
    <span class="bar" aria-hidden="true">
      <i class="sold" style={share(sold)} />
      <i class="held" style={share(held)} />
    </span>
  );
}

export function Progress(units: Units): JSX.Element {
  const [left, all] = [count(units.stock - units.held - units.sold), count(units.stock)];
  return (
    <>
      <StockBar {...units} />
      <small class="faint">{t(`${left} of ${all} left`, `剩余 ${left} / ${all}`)}</small>
    </>
  );
}
