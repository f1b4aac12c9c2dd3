import type { JSX } from 'preact';
import { discountedPrice } from '../../../../src/kinds/sale/discounts.js';
import { count, money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { ifReadable, type Values } from '../../ui/reader.js';
import { readDiscount, readItemSettings, rowsOf } from './values.js';

const shownItems = 8;

export function Prices({ values }: { values: Values }): JSX.Element {
  const { currency = '' } = values;
  const discount = ifReadable(values, readDiscount);
  const rows = rowsOf(values);
  const lines = rows.slice(0, shownItems).flatMap((row) => {
    const item = ifReadable(values, (read) => readItemSettings(read, `items.${row}.`));
    if (!item || discount === undefined) return [];
    const paid = discount ? discountedPrice(item.price, discount) : item.price;
    const before = Math.max(item.listPrice ?? 0, item.price);
    return (
      <li key={row}>
        <span>{item.title ?? values[`items.${row}.sku`]}</span>
        {before > paid && <s class="faint">{money(before, currency)}</s>}
        <strong>{money(paid, currency)}</strong>
      </li>
    );
  });
  const more = rows.length - shownItems;
  if (lines.length === 0)
    return <p class="faint">{t('Give a price to see what buyers pay.', '填写售价后可预览到手价。')}</p>;
  return (
    <ul class="prices" aria-label={t('What buyers pay', '到手价')}>
      {lines}
      {more > 0 && <li class="faint">{t(`and ${count(more)} more`, `另有 ${count(more)} 个商品`)}</li>}
    </ul>
  );
}
