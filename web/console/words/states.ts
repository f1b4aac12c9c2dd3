import type { Campaign, Delivery, Order, Payment, Refund, Team } from '../../../src/client/browser.js';
import type { Text } from '../../shared/language.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

export type States<State extends string> = Record<State, readonly [...Text, Tone]>;

export const campaignStatuses: States<Campaign['status']> = {
  scheduled: ['Scheduled', '未开始', 'info'],
  live: ['Live', '进行中', 'good'],
  paused: ['Paused', '已暂停', 'warn'],
  ended: ['Ended', '已结束', 'plain'],
  voided: ['Voided', '已作废', 'bad'],
};

export const orderStates: States<Order['state']> = {
  held: ['Awaiting payment', '待支付', 'warn'],
  paid: ['Paid', '已支付', 'good'],
  expired: ['Expired', '已超时', 'plain'],
  cancelled: ['Cancelled', '已取消', 'plain'],
  refunded: ['Refunded', '已退款', 'bad'],
  awarded: ['Awaiting payout', '待入账', 'warn'],
  settled: ['Paid out', '已入账', 'good'],
  refused: ['Refused', '未抢到', 'plain'],
};

export const teamStates: States<Team['state']> = {
  open: ['Forming', '拼团中', 'warn'],
  formed: ['Formed', '已成团', 'good'],
  failed: ['Failed', '拼团失败', 'plain'],
};

export const paymentOutcomes: States<Payment['outcome']> = {
  paid: ['Accepted', '已接受', 'good'],
  refund_due: ['To be returned', '应退回', 'bad'],
};

export const refundStates: States<Refund['state']> = {
  due: ['Due', '待退款', 'warn'],
  completed: ['Completed', '已退款', 'good'],
};

export const deliveryStates: States<Delivery['state']> = {
  retrying: ['Retrying', '重试中', 'warn'],
  dead: ['Given up', '已放弃', 'bad'],
};

export const refundReasons: Record<Refund['reason'], Text> = {
  requested: ['The shop refunded the order', '商家发起退款'],
  late_payment: ['The money came after the hold had lapsed', '订单超时后才收到付款'],
  order_cancelled: ['The money came after the order was cancelled', '订单取消后才收到付款'],
  order_refused: ['The money was for a claim that did not win', '付款对应的抢购未成功'],
  duplicate_payment: ['The order was paid twice', '重复支付'],
  channel_blocked: ['The money came through a blocked channel', '付款渠道已被屏蔽'],
  team_failed: ['The team did not form', '拼团失败'],
  campaign_voided: ['The campaign was voided', '活动已作废'],
  packet_remainder: ['Nobody took the rest of the packet', '红包未被领完'],
};
