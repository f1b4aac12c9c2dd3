import { useEffect, useState } from 'preact/hooks';
import type { Item } from '../../../src/client/browser.js';
import { discountedPrice } from '../../../src/kinds/sale/discounts.js';
import { limits } from '../../../src/protocol/limits.js';
import type { Scene } from '../scene.js';
import { isActive, type Sale } from '../view.js';

export interface Choice {
  /** Among several there is none until the buyer picks one, as a wrong size is worse than one more tap. */
  item: Item | undefined;
  quantity: number;
  mostQuantity: number;
  /** How many more this buyer may have. */
  allowance: number;
  priceOf(item: Item): number;
  pick(change: Picked): void;
}

interface Picked {
  sku?: string;
  quantity?: number;
}

/** A waiting room keeps its line for the holds that may lapse. */
export const canBeHad = ({ available, held }: Item, { protection }: Sale): boolean =>
  available > 0 || (held > 0 && Boolean(protection?.waitingRoom));

/** A discount may be for members alone, which only a quote tells. One is enough, as it is all items or none. */
function usePrices({ campaign, client, login, status }: Scene<Sale>): Choice['priceOf'] {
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
export function useChoice(scene: Scene<Sale>): Choice {
  const { id, items, perBuyerLimit } = scene.campaign;
  const storedAs = `onrush.choice.${id}`;
  const [picked, setPicked] = useState<Picked>(() => JSON.parse(sessionStorage.getItem(storedAs) ?? '{}'));
  const item = items.length === 1 ? items[0] : items.find(({ sku }) => sku === picked.sku);
  const owned = scene.view.orders.filter(isActive).reduce((units, { quantity }) => units + quantity, 0);
  const allowance = perBuyerLimit === null ? limits.quantity : Math.max(0, perBuyerLimit - owned);
  const mostQuantity = Math.max(1, Math.min(allowance, item?.available ?? allowance));
  return {
    item,
    quantity: Math.min(picked.quantity ?? 1, mostQuantity),
    mostQuantity,
    allowance,
    priceOf: usePrices(scene),
    pick(change) {
      sessionStorage.setItem(storedAs, JSON.stringify({ ...picked, ...change }));
      setPicked({ ...picked, ...change });
    },
  };
}
