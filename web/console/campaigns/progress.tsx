import type { JSX } from 'preact';
import type { Campaign } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';

interface Units {
  stock: number;
  held: number;
  sold: number;
}

function unitsOf(campaign: Campaign): Units {
  if (campaign.kind === 'red_packet')
    return { stock: campaign.shares, held: 0, sold: campaign.shares - campaign.remainingShares };
  const sum = (of: keyof Units): number => campaign.items.reduce((total, item) => total + item[of], 0);
  return { stock: sum('stock'), held: sum('held'), sold: sum('sold') };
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

export function Progress({ campaign }: { campaign: Campaign }): JSX.Element {
  const units = unitsOf(campaign);
  const [left, all] = [count(units.stock - units.held - units.sold), count(units.stock)];
  return (
    <>
      <StockBar {...units} />
      <small class="faint">{t(`${left} of ${all} left`, `剩余 ${left} / ${all}`)}</small>
    </>
  );
}
