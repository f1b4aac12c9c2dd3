import { useEffect, useState } from 'preact/hooks';
import { discountedPrice } from '../../../../src/kinds/sale/discounts.js';
import type { PageState } from '../../page-state.js';
import type { Sale } from './sale.js';
import { shelfOf } from './shelf.js';

/** What this buyer pays for a unit of that price, in a team that they join or otherwise. */
export type PriceOf = (price: number, joins: boolean) => number;

/** Discounts may be for members alone, which only a quote tells. One is enough, as it is all items or none. */
export function usePrices(page: PageState<Sale>): PriceOf {
  const { campaign, client, login, status, purchase, isPreview } = page;
  const [isShutOut, setShutOut] = useState<boolean>();
  const { id, discount } = campaign;
  const unlessJoining = ('leaderDiscount' in campaign && campaign.leaderDiscount) || discount;
  const isReduced = (price: number): boolean => Boolean(unlessJoining && discountedPrice(price, unlessJoining) < price);
  const reduced = unlessJoining && shelfOf(page).find(({ price }) => isReduced(price));
  const wasWrong = purchase.step?.step === 'refused' && purchase.step.refusal.code === 'price_changed';
  useEffect(() => {
    if (!reduced || isPreview || login !== 'valid' || status === 'voided' || (isShutOut !== undefined && !wasWrong))
      return;
    client.quote(id, { sku: reduced.sku }).then(
      (quote) => setShutOut(quote.ok && quote.data.discount === 0 && isReduced(quote.data.originalAmount)),
      // The claim names its amount, so a wrong guess is put right there.
      () => {},
    );
  }, [wasWrong, Boolean(reduced)]);
  return (price, joins) => {
    const applying = joins ? discount : unlessJoining;
    return applying && !isShutOut ? discountedPrice(price, applying) : price;
  };
}
