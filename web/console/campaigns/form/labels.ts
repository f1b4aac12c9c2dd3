import type { Text } from '../../../shared/language.js';
import type { Choices } from '../../ui/conflict.js';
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
} satisfies Record<string, Text>;

export const choices = {
  'protection.captcha': {
    none: ['None', '无'],
    pow: ['Proof of work (unseen)', '工作量证明（无感）'],
    image: ['Picture', '图片'],
  },
} satisfies Choices;

export const tooLarge: Text = [
  'This is too much to save at once. Use fewer waves or items, or release the stock all at once.',
  '内容过多，无法保存。请减少场次或商品，或改为一次放出全部库存。',
];

export const named = namedFrom(labels);
