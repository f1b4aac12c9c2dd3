import type { OnrushEvent } from '../../../src/client/browser.js';
import type { Text } from '../../shared/language.js';

export const eventTypes: Record<OnrushEvent['type'], Text> = {
  'order.held': ['order.held', '订单锁定'],
  'order.paid': ['order.paid', '订单支付'],
  'order.confirmed': ['order.confirmed', '订单确认'],
  'order.expired': ['order.expired', '订单超时'],
  'order.cancelled': ['order.cancelled', '订单取消'],
  'order.refunded': ['order.refunded', '订单退款'],
  'order.refused': ['order.refused', '未抢到'],
  'order.awarded': ['order.awarded', '领到红包'],
  'order.settled': ['order.settled', '红包入账'],
  'team.opened': ['team.opened', '开团'],
  'team.formed': ['team.formed', '成团'],
  'team.failed': ['team.failed', '拼团失败'],
  'refund.due': ['refund.due', '产生退款'],
  'refund.completed': ['refund.completed', '退款完成'],
  'campaign.created': ['campaign.created', '活动创建'],
  'campaign.updated': ['campaign.updated', '活动修改'],
  'campaign.sold_out': ['campaign.sold_out', '活动售罄'],
  'campaign.ended': ['campaign.ended', '活动结束'],
};
