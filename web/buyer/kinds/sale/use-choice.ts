import { useState } from 'preact/hooks';
import type { ClaimInput, Team } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import type { Text } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import type { Intent } from '../../purchase/use-purchase.js';
import { isActive } from '../../view.js';
import { type Deal, dealOf, type Picked } from './deal.js';
import type { Sale } from './sale.js';
import { useBarredWaves } from './use-barred-waves.js';
import { type PriceOf, usePrices } from './use-prices.js';

export interface Choice extends Deal {
  /** Why the quantity is less than the buyer asked for. */
  shortfall: Text | undefined;
  privateTeam: boolean;
  unitPrice: PriceOf;
  pick(change: Picked): void;
  /** The same pick for a seat in `team`, or else for a purchase of the buyer's own. */
  dealFor(team?: Team): Deal;
  /** The buyer has tried to buy with nothing picked that can be had. */
  isAsked: boolean;
  /** Claims what is picked, enters its line, or asks for a pick. A buyer who has an order is asked first. */
  buy(deal: Deal, more?: ClaimInput): void;
  /** The claim that waits for that answer. */
  another: Intent | undefined;
  answerAnother(isWanted: boolean): void;
}

function shortfallOf(quantity: number, allowance: number): Text {
  const most = count(quantity);
  return quantity === allowance
    ? [`You may buy only ${most} now, so the quantity is ${most}.`, `你目前最多可买 ${most} 件，数量已改为 ${most}。`]
    : [`Only ${most} left, so the quantity is ${most}.`, `仅剩 ${most} 件，数量已改为 ${most}。`];
}

function showOptions(): void {
  const options = document.getElementById('options');
  options?.focus({ preventScroll: true });
  options?.scrollIntoView({ block: options.offsetHeight > innerHeight / 2 ? 'start' : 'center' });
}

/** Kept across a reload, which buyers do just before a start. The page shows the deal of `team`, if one is given. */
export function useChoice(page: PageState<Sale>, team?: Team): Choice {
  const { campaign, view, purchase } = page;
  const storedAs = `onrush.choice.${campaign.id}`;
  const [picked, setPicked] = useState<Picked>(() => JSON.parse(sessionStorage.getItem(storedAs) ?? '{}'));
  const [isAsked, setAsked] = useState(false);
  const [another, setAnother] = useState<Intent>();
  const terms = { price: usePrices(page), barred: useBarredWaves(page, team, picked.sku) };

  const deal = dealOf(page, picked, terms, team);
  const { quantity, allowance } = deal;
  return {
    ...deal,
    shortfall: allowance > 0 && quantity < (picked.quantity ?? 1) ? shortfallOf(quantity, allowance) : undefined,
    privateTeam: picked.privateTeam ?? false,
    unitPrice: terms.price,
    isAsked,
    another,
    dealFor: (other) => (other === team ? deal : dealOf(page, { ...picked, quantity }, terms, other)),
    pick(change) {
      sessionStorage.setItem(storedAs, JSON.stringify({ ...picked, ...change }));
      setPicked({ ...picked, ...change });
    },
    buy({ item, quantity, total, team }, more) {
      setAsked(total === undefined);
      if (total === undefined) return showOptions();
      const claim = {
        sku: item?.sku,
        quantity,
        expectedAmount: total,
        teamId: team?.id,
        isEntry: item?.isByEntry,
        ...more,
      };
      if (view.orders.some(isActive)) setAnother(claim);
      else purchase.buy(claim);
    },
    answerAnother(isWanted) {
      if (isWanted && another) purchase.buy(another);
      setAnother(undefined);
    },
  };
}
