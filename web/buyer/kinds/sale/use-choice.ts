import { useEffect, useState } from 'preact/hooks';
import type { ClaimInput, Item } from '../../../../src/client/browser.js';
import { discountedPrice } from '../../../../src/kinds/sale/discounts.js';
import { limits } from '../../../../src/protocol/limits.js';
import type { PageState } from '../../page-state.js';
import { isActive } from '../../view.js';
import type { Sale } from './sale.js';

export interface Choice {
  /** Among several there is none until the buyer picks one, as a wrong size is worse than one more tap. */
  item: Item | undefined;
  quantity: number;
  mostQuantity: number;
  /** How many more this buyer may have. */
  allowance: number;
  priceOf(item: Item): number;
  pick(change: Picked): void;
  /** The buyer has tried to buy with no item picked. */
  isAsked: boolean;
  /** Claims what is picked, or asks for a pick. */
  buy(more?: ClaimInput): void;
}

interface Picked {
  sku?: string;
  quantity?: number;
}

/** A waiting room keeps its line for the holds that may lapse. */
export const canBeHad = ({ available, held }: Item, { protection }: Sale): boolean =>
  available > 0 || (held > 0 && Boolean(protection?.waitingRoom));

/** A discount may be for members alone, which only a quote tells. One is enough, as it is all items or none. */
function usePrices({ campaign, client, login, status }: PageState<Sale>): Choice['priceOf'] {
  const [isShutOut, setShutOut] = useState(false);
  const { id, items, discount } = campaign;
  useEffect(() => {
    const reduced = discount && items.find(({ price }) => discountedPrice(price, discount) < price);
    if (!reduced || login !== 'valid' || status === 'voided') return;
    client.quote(id, { sku: reduced.sku }).then(
      (quote) => setShutOut(quote.ok && quote.data.discount === 0),
      // The claim names its amount, so a wrong guess is put right there.
      () => {},
    );
  }, []);
  return ({ price }) => (discount && !isShutOut ? discountedPrice(price, discount) : price);
}

/** Kept across a reload, which buyers do just before a start. */
export function useChoice(page: PageState<Sale>): Choice {
  const { id, items, perBuyerLimit } = page.campaign;
  const storedAs = `onrush.choice.${id}`;
  const [picked, setPicked] = useState<Picked>(() => JSON.parse(sessionStorage.getItem(storedAs) ?? '{}'));
  const item = items.length === 1 ? items[0] : items.find(({ sku }) => sku === picked.sku);
  const owned = page.view.orders.filter(isActive).reduce((units, { quantity }) => units + quantity, 0);
  const allowance = perBuyerLimit === null ? limits.quantity : Math.max(0, perBuyerLimit - owned);
  const mostQuantity = Math.max(1, Math.min(allowance, item?.available ?? allowance));
  const quantity = Math.min(picked.quantity ?? 1, mostQuantity);
  const priceOf = usePrices(page);
  const [isAsked, setAsked] = useState(false);
  return {
    item,
    quantity,
    mostQuantity,
    allowance,
    priceOf,
    isAsked,
    pick(change) {
      sessionStorage.setItem(storedAs, JSON.stringify({ ...picked, ...change }));
      setPicked({ ...picked, ...change });
    },
    buy(more) {
      if (item)
        return page.purchase.buy({ sku: item.sku, quantity, expectedAmount: priceOf(item) * quantity, ...more });
      setAsked(true);
      const options = document.getElementById('options');
      options?.focus({ preventScroll: true });
      options?.scrollIntoView({ block: 'center' });
    },
  };
}
