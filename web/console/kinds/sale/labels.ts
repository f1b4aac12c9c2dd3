import { count } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import type { Choices } from '../../ui/conflict.js';
import { namedFrom } from '../../ui/fields.js';

export const labels = {
  perBuyerLimit: ['Units for each buyer', '每人限购件数'],
  limitBy: ['Also limit by these identities', '同时按以下身份限购'],
  maxUnpaidHolds: ['Unpaid holds for each buyer', '每人允许未支付次数'],
  payWithinSeconds: ['Minutes to pay', '支付时限（分钟）'],
  paymentGraceSeconds: ['Seconds of grace', '支付宽限（秒）'],
  'discount.type': ['Discount', '优惠方式'],
  'discount.amount': ['Amount off', '减免金额'],
  'discount.threshold': ['From a price of', '门槛金额'],
  'discount.percent': ['Percent off', '减免百分比'],
  'discount.price': ['Fixed price', '一口价'],
} satisfies Record<string, Text>;

export const choices = {
  'discount.type': {
    '': ['None', '无'],
    amount_off: ['An amount off', '直减'],
    threshold_off: ['An amount off, from a price', '满减'],
    percent_off: ['A percentage off', '折扣'],
    fixed_price: ['One price for all', '一口价'],
  },
} satisfies Choices;

export const named = namedFrom(labels);

export const limitedTo = (units: number): string => t(`${count(units)} for each buyer`, `每人限 ${count(units)} 件`);

export const buyersPay: Text = ['Buyers pay', '到手价'];

export const itemLabels = {
  sku: ['SKU', 'SKU'],
  title: ['Name', '名称'],
  listPrice: ['List price', '原价'],
  price: ['Price', '售价'],
  stock: ['Stock', '库存'],
  perBuyerLimit: ['Limit for each buyer', '单品限购'],
  imageUrl: ['Item’s picture URL', '商品图片地址'],
} satisfies Record<string, Text>;
