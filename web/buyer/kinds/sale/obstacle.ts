import type { ShownWave } from '../../../../src/client/browser.js';
import type { Text } from '../../../shared/language.js';
import { admitsEarly, closedLabels, type PageState } from '../../page-state.js';
import { atTime } from '../../times.js';
import { isLapsing, isWaiting } from '../../view.js';
import { allowanceOf, type Deal } from './deal.js';
import { type Sale, totalOf } from './sale.js';
import { canBeHad, inFocus, moreOf } from './shelf.js';
import { onSaleAt } from './shelf-words.js';
import { lapsesLeft } from './unpaid-limit.js';

function limitOf(page: PageState<Sale>, { wave }: Deal): Text {
  if (page.view.orders.some(isLapsing)) return ['Wait for your last order to close', '请等待超时订单关闭'];
  if (allowanceOf(page) === 0) return ['You have reached the limit', '已达限购数量'];
  return allowanceOf(page, wave) === 0
    ? ['You have reached the limit for this wave', '已达本场限购数量']
    : ['You have reached the limit for this item', '已达本商品限购数量'];
}

const soldOutUntil = ({ startsAt }: ShownWave): Text => [
  `Sold out. More ${atTime(startsAt)}`,
  `已抢光，${atTime(startsAt)} 再开抢`,
];

/** What keeps this visitor out, whatever the time and the stock. */
export function ownObstacleOf(page: PageState<Sale>, deal: Deal): Text | undefined {
  if (page.campaign.shopOnly) return ['Only in the shop', '请到商城参与'];
  if (page.login !== 'valid') return ['Open it from the shop', '请从商城进入'];
  if (lapsesLeft(page) === 0) return ['Too many unpaid orders', '未付款次数过多'];
  return deal.allowance === 0 ? limitOf(page, deal) : undefined;
}

/** Why this visitor cannot claim just now. A team can be joined between waves, and after the end. */
export function obstacleOf(page: PageState<Sale>, deal: Deal): Text | undefined {
  const { campaign, status, view, timetable } = page;
  const { team, shelf, item } = deal;
  const isOpen = status === 'live' || admitsEarly(page) || (team && (status === 'ended' || status === 'scheduled'));
  const awaited = item?.when === 'later' ? item.wave : undefined;
  const next = awaited ?? timetable.later[0];
  if (!isOpen) return status === 'scheduled' && next ? onSaleAt(next) : closedLabels[status];
  const own = ownObstacleOf(page, deal);
  if (own) return own;
  if (item?.isByEntry && view.entries.some((entry) => isWaiting(entry) && entry.sku === item.sku))
    return ['You are on the waiting list', '候补中'];
  // The line is for the next wave alone.
  const isInLine = !team && admitsEarly(page) && awaited === timetable.later[0];
  if (awaited && !isInLine && deal.total !== undefined) return onSaleAt(awaited);
  const onSale = inFocus(shelf, timetable);
  if (onSale.some((one) => canBeHad(one, campaign))) return undefined;
  const more = moreOf(shelf, timetable);
  if (more) return soldOutUntil(more);
  return totalOf(onSale, 'held') > 0 ? ['All reserved for now', '暂时已被抢订'] : ['Sold out', '已抢光'];
}
