import type { JSX } from 'preact';
import { discountedPrice } from '../../../../src/kinds/sale/discounts.js';
import type { Discount } from '../../../../src/protocol/discounts.js';
import { money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import type { FileItem, Sale } from './values.js';

export type Pricing = Pick<Sale, 'currency' | 'discount' | 'audience'> & { leaderDiscount?: Discount | null };

/** By a member of the audience, if the discount is kept to one. */
export const paidFor = ({ price }: { price: number }, { discount }: Pricing): number =>
  discount ? discountedPrice(price, discount) : price;

/** What a buyer really pays for one unit. */
export function Price(props: { item: Pick<FileItem, 'price' | 'listPrice'>; pricing: Pricing }): JSX.Element {
  const { price, listPrice } = props.item;
  const { currency, audience, leaderDiscount } = props.pricing;
  const paid = paidFor(props.item, props.pricing);
  const leaderPays = leaderDiscount ? discountedPrice(price, leaderDiscount) : paid;
  const othersPayMore =
    Math.min(paid, leaderPays) < price &&
    audience?.restricts.includes('discount') &&
    !audience.restricts.includes('join');
  const [full, forLeader] = [money(price, currency), money(leaderPays, currency)];
  return (
    <>
      <Money amount={paid} currency={currency} was={Math.max(listPrice ?? 0, othersPayMore ? 0 : price)} />
      {leaderDiscount && <small class="faint">{t(`Leader: ${forLeader}`, `团长价：${forLeader}`)}</small>}
      {othersPayMore && <small class="faint">{t(`Non-members: ${full}`, `非人群成员：${full}`)}</small>}
    </>
  );
}
