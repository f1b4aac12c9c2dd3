import type { Text } from '../../shared/language.js';

/** What it means that a check of the audit has failed, by the check's name. */
export const findings: Partial<Record<string, Text>> = {
  stock: ['The counts of stock or money differ from the orders.', '库存或金额的计数与订单不符。'],
  buyer_limit: ['This buyer has more than the limit.', '该买家超出了限购数量。'],
  deadline: ['This unpaid order will not be released on time.', '该未支付订单不会按时释放库存。'],
  packet_remainder: ['The packet has ended with money unaccounted for.', '红包已结束，仍有金额既未发出也未退回。'],
  payment: ['This payment does not match its order or its refund.', '该付款与订单或退款对不上。'],
  paid_order: ['This paid order has no payment.', '该已支付订单没有付款记录。'],
  refund: ['This refund has no payment.', '该退款没有对应的付款记录。'],
  team: ['The state or the seats of this team differ from its orders.', '该团的状态或人数与订单不符。'],
  seat: ['The team of this order does not exist.', '该订单所属的团不存在。'],
};
