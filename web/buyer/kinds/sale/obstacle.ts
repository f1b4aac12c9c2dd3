import type { Text } from '../../../shared/language.js';
import { admitsEarly, closedLabels, type PageState } from '../../page-state.js';
import { isLapsing } from '../../view.js';
import { canBeHad, type Sale, totalOf } from './sale.js';
import { lapsesLeft } from './unpaid-limit.js';
import type { Choice } from './use-choice.js';

/** Why this visitor cannot claim just now. */
export function obstacleOf(page: PageState<Sale>, { allowance }: Choice, outlastsEnd = false): Text | undefined {
  const { campaign, status, login, view } = page;
  const isOpen = status === 'live' || admitsEarly(page) || (status === 'ended' && outlastsEnd);
  if (!isOpen) return closedLabels[status];
  if (campaign.shopOnly) return ['Only in the shop', '请到商城参与'];
  if (login !== 'valid') return ['Open it from the shop', '请从商城进入'];
  if (lapsesLeft(page) === 0) return ['Too many unpaid orders', '未付款次数过多'];
  if (allowance === 0)
    return view.orders.some(isLapsing)
      ? ['Wait for your last order to close', '请等待超时订单关闭']
      : ['You have reached the limit', '已达限购数量'];
  if (campaign.items.some((item) => canBeHad(item, campaign))) return undefined;
  return totalOf(campaign.items, 'held') > 0 ? ['All reserved for now', '暂时已被抢订'] : ['Sold out', '已抢光'];
}
