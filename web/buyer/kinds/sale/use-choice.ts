import { useState } from 'preact/hooks';
import type { ClaimInput, Item } from '../../../../src/client/browser.js';
import { limits } from '../../../../src/protocol/limits.js';
import { count } from '../../../shared/figures.js';
import type { Text } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { isActive } from '../../view.js';
import { canBeHad, type Sale, unitsToBeHad } from './sale.js';
import { usePrices } from './use-prices.js';

export interface Choice {
  /** Among several there is none until the buyer picks one, as a wrong size is worse than one more tap. */
  item: Item | undefined;
  quantity: number;
  mostQuantity: number;
  /** Why the quantity is less than the buyer asked for. */
  shortfall: Text | undefined;
  privateTeam: boolean;
  /** Of what is picked, if that can be had. */
  total: number | undefined;
  /** How many more this buyer may have. */
  allowance: number;
  priceOf(item: Item): number;
  pick(change: Picked): void;
  /** The buyer has tried to buy with nothing picked that can be had. */
  isAsked: boolean;
  /** Claims what is picked, or asks for a pick. A buyer who has an order is asked before another is made. */
  buy(more?: ClaimInput): void;
  /** The claim that waits for that answer. */
  another: ClaimInput | undefined;
  answerAnother(isWanted: boolean): void;
}

interface Picked {
  sku?: string;
  quantity?: number;
  privateTeam?: boolean;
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
  options?.scrollIntoView({ block: 'center' });
}

/** Kept across a reload, which buyers do just before a start. */
export function useChoice(page: PageState<Sale>): Choice {
  const { campaign: sale, view, purchase } = page;
  const { id, items, perBuyerLimit } = sale;
  const storedAs = `onrush.choice.${id}`;
  const [picked, setPicked] = useState<Picked>(() => JSON.parse(sessionStorage.getItem(storedAs) ?? '{}'));
  const [isAsked, setAsked] = useState(false);
  const [another, setAnother] = useState<ClaimInput>();
  const priceOf = usePrices(page);

  const item = items.length === 1 ? items[0] : items.find(({ sku }) => sku === picked.sku);
  const owned = view.orders.filter(isActive).reduce((units, { quantity }) => units + quantity, 0);
  const allowance = perBuyerLimit === null ? limits.quantity : Math.max(0, perBuyerLimit - owned);
  const mostQuantity = Math.max(1, Math.min(allowance, (item && unitsToBeHad(item, sale)) || allowance));
  const wanted = picked.quantity ?? 1;
  const quantity = Math.min(wanted, mostQuantity);
  const total = item && canBeHad(item, sale) ? priceOf(item) * quantity : undefined;
  return {
    item,
    quantity,
    mostQuantity,
    shortfall: quantity < wanted ? shortfallOf(quantity, allowance) : undefined,
    privateTeam: picked.privateTeam ?? false,
    total,
    allowance,
    priceOf,
    isAsked,
    another,
    pick(change) {
      sessionStorage.setItem(storedAs, JSON.stringify({ ...picked, ...change }));
      setPicked({ ...picked, ...change });
    },
    buy(more) {
      setAsked(total === undefined);
      if (total === undefined) return showOptions();
      const claim = { sku: item?.sku, quantity, expectedAmount: total, ...more };
      if (owned > 0) setAnother(claim);
      else purchase.buy(claim);
    },
    answerAnother(isWanted) {
      if (isWanted && another) purchase.buy(another);
      setAnother(undefined);
    },
  };
}
