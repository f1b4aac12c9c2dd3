import { useEffect, useState } from 'preact/hooks';
import type { Item } from '../../../../src/client/browser.js';
import { discountedPrice } from '../../../../src/kinds/sale/discounts.js';
import type { PageState } from '../../page-state.js';
import type { Sale } from './sale.js';

/** A discount may be for members alone, which only a quote tells. One is enough, as it is all items or none. */
export function usePrices({
  campaign,
  client,
  login,
  status,
  purchase,
  isPreview,
}: PageState<Sale>): (item: Item) => number {
  const [isShutOut, setShutOut] = useState<boolean>();
  const { id, items, discount } = campaign;
  const wasWrong = purchase.step?.step === 'refused' && purchase.step.refusal.code === 'price_changed';
  useEffect(() => {
    const reduced = discount && items.find(({ price }) => discountedPrice(price, discount) < price);
    if (!reduced || isPreview || login !== 'valid' || status === 'voided' || (isShutOut !== undefined && !wasWrong))
      return;
    client.quote(id, { sku: reduced.sku }).then(
      (quote) => setShutOut(quote.ok && quote.data.discount === 0),
      // The claim names its amount, so a wrong guess is put right there.
      () => {},
    );
  }, [wasWrong]);
  return ({ price }) => (discount && !isShutOut ? discountedPrice(price, discount) : price);
}
