import type { Order } from '../../../../src/client/browser.js';
import { count, money } from '../../../shared/figures.js';
import type { Text } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { isActive, isLapsing, isPayable } from '../../view.js';

export const hasRefund = ({ refundsDue, refundsCompleted }: Order): boolean => Boolean(refundsDue || refundsCompleted);

const isGift = ({ amount, charged }: Order): boolean => amount === 0 && !charged;

export const isFromLine = ({ id }: Order, { view }: PageState): boolean =>
  view.entries.some(({ orderId }) => orderId === id);

export function headingOf(order: Order): Text {
  const { state, teamId, confirmedAt, refundsDue, refundsCompleted } = order;
  if (isPayable(order)) return ['It is reserved for you!', '抢到了！请尽快付款'];
  // The message that an order is paid comes a moment before the one that it is confirmed.
  if (state === 'paid' && teamId && !confirmedAt) return ['Paid. Waiting for the team', '已付款，等待成团'];
  if (state === 'paid' && isGift(order)) return ['It is yours! There is nothing to pay', '领取成功，无需付款'];
  if (state === 'paid') return ['Paid. It is yours!', '付款成功'];
  if (state === 'cancelled') return ['Order cancelled', '订单已取消'];
  if (state === 'refused') return ['This order was not made', '下单未成功'];
  if (state !== 'refunded') return ['The time to pay has run out', '付款已超时'];
  if (refundsDue) return ['Your money is being returned', '退款处理中'];
  return refundsCompleted ? ['Your money has been returned', '退款已完成'] : ['Order closed', '订单已关闭'];
}

/** Money can go back for a part of the order, or because it was paid twice. */
function refundsOfPaid(order: Order): Text[] {
  const { quantity, refundedQuantity = 0, refundedAmount = 0, refundsDue = 0, refundsCompleted = 0 } = order;
  const [back, all, kept] = [refundedQuantity, quantity, quantity - refundedQuantity].map(count);
  const remarks: Text[] = [];
  if (refundedQuantity > 0)
    remarks.push([
      `Taken back: ${back} of ${all}. You keep ${kept}.`,
      `共 ${all} 件，已退 ${back} 件，其余 ${kept} 件不受影响。`,
    ]);
  else if (refundedAmount > 0) {
    const amount = money(refundedAmount, order.currency);
    remarks.push([`The shop gives you ${amount} back. Your order stands.`, `商家为你退款 ${amount}，订单不受影响。`]);
  }
  if (refundsDue + refundsCompleted > refundedAmount)
    remarks.push(
      refundedAmount > 0
        ? ['The refund also includes an extra payment.', '退款中还包含多付的款项。']
        : ['The refund is for an extra payment. Your order stands.', '退回的是多付的款项，订单不受影响。'],
    );
  return remarks;
}

/** What the heading leaves unexplained. */
export function remarksOn(order: Order, page: PageState): Text[] {
  const { campaign, view, status } = page;
  const { state, teamId } = order;
  const remarks: Text[] = [];
  if (isActive(order) && 'waitingList' in campaign && isFromLine(order, page))
    remarks.push(['Your turn on the waiting list has come.', '候补成功，已轮到你。']);
  if (isLapsing(order))
    remarks.push([
      'If you have just paid, that can still count. Otherwise this order will close by itself.',
      '如果你刚刚付款，仍可能生效；否则订单将自动关闭。',
    ]);
  if (status === 'voided' && (state === 'cancelled' || state === 'refunded'))
    remarks.push(['The shop has called off this offer.', '商家已取消本活动。']);
  else if (state === 'refunded' && view.teams.some((team) => team.id === teamId && team.state === 'failed'))
    remarks.push(['This team did not fill up.', '拼团未成功。']);
  if (state === 'paid') remarks.push(...refundsOfPaid(order));
  else if (state !== 'refunded' && hasRefund(order))
    remarks.push(['Your payment could not be used for this order.', '你的付款未能用于本订单。']);
  return remarks;
}
