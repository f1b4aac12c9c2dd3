import type { Text } from '../../../shared/language.js';
import { namedFrom } from '../../ui/fields.js';

export const labels = {
  id: ['Id', '活动编号'],
  title: ['Title', '标题'],
  description: ['Description', '描述'],
  imageUrl: ['Picture URL', '图片地址'],
  checkoutUrl: ['Checkout URL', '支付页地址'],
  currency: ['Currency', '币种'],
  timeZone: ['Time zone', '时区'],
  startsAt: ['Starts', '开始时间'],
  endsAt: ['Ends', '结束时间'],
  listed: ['Show in the storefront’s list', '在活动列表中展示'],
  shopOnly: ['Only the shop may claim for buyers', '仅允许商城代买家下单'],
  'audience.id': ['Audience', '人群'],
  'audience.restricts.view': ['Only its members may see it', '仅人群成员可见'],
  'audience.restricts.join': ['Only its members may take part', '仅人群成员可参与'],
  'audience.restricts.discount': ['Only its members get the discount', '仅人群成员享受优惠'],
  'protection.captcha': ['Captcha', '验证码'],
  'protection.pass': ['Hide the claim’s address until the start', '开始前隐藏下单地址'],
  'protection.waitingRoom.admitPerSecond': ['Waiting room: buyers a second', '排队：每秒放行人数'],
  perBuyerLimit: ['Units for each buyer', '每人限购件数'],
  maxUnpaidHolds: ['Unpaid holds for each buyer', '每人允许未支付次数'],
  payWithinSeconds: ['Minutes to pay', '支付时限（分钟）'],
  paymentGraceSeconds: ['Seconds of grace', '支付宽限（秒）'],
  'discount.type': ['Discount', '优惠方式'],
  'discount.amount': ['Amount off', '减免金额'],
  'discount.threshold': ['From a price of', '门槛金额'],
  'discount.percent': ['Percent off', '减免百分比'],
  'discount.price': ['Fixed price', '一口价'],
  intake: ['Intake', '下单方式'],
  teamSize: ['Team size', '成团人数'],
  formWithinSeconds: ['Minutes to form a team', '成团时限（分钟）'],
  total: ['Total', '总金额'],
  shares: ['Shares', '红包个数'],
  split: ['Split', '分配方式'],
  minShare: ['Smallest share', '单个最低金额'],
  maxShare: ['Largest share', '单个最高金额'],
} satisfies Record<string, Text>;

export type FieldName = keyof typeof labels;

export const named = namedFrom(labels);

export const itemLabels: Record<'sku' | 'title' | 'listPrice' | 'price' | 'stock', Text> = {
  sku: ['SKU', 'SKU'],
  title: ['Name', '名称'],
  listPrice: ['List price', '原价'],
  price: ['Price', '售价'],
  stock: ['Stock', '库存'],
};

export const splits: Record<'random' | 'equal', Text> = { random: ['By luck', '拼手气'], equal: ['Equal', '平均分'] };
