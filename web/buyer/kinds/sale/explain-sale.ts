import type { ClaimInput, Refusal } from '../../../../src/client/browser.js';
import type { PageState } from '../../page-state.js';
import type { Explanation } from '../../purchase/refusals.js';
import { isLapsing } from '../../view.js';
import type { Sale } from './sale.js';

const optionGone: Explanation = [
  ['This option has gone', '该规格已抢光'],
  ['Others were quicker. You can still choose another option.', '手慢了！其他规格还有货，可以换一个。'],
];

const stillCounted: Explanation = [
  ['Your last order is still closing', '超时订单正在关闭'],
  ['It counts towards your limit until then. Please try again shortly.', '关闭前仍占用限购数量，请稍后再试。'],
];

export function explainSale({ code }: Refusal, claim: ClaimInput, page: PageState<Sale>): Explanation | undefined {
  const hasOthers = page.campaign.items.some(({ sku, available }) => sku !== claim.sku && available > 0);
  if (code === 'sold_out' && hasOthers) return optionGone;
  return code === 'limit_reached' && page.view.orders.some(isLapsing) ? stillCounted : undefined;
}
