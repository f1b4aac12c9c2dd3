import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { audienceIn } from '../../campaigns/form/audience-rule.js';
import { ifReadable, type Values } from '../../ui/reader.js';
import { Price, type Pricing } from './price.js';
import { readDiscount, readItemSettings, rowsOf } from './values.js';

const shownItems = 8;

/** Of a form. A discount that is half typed counts as none. */
export const pricingIn = (values: Values): Pricing => ({
  currency: values.currency ?? '',
  discount: ifReadable(values, readDiscount) ?? null,
  audience: audienceIn(values),
});

export function Prices({ values }: { values: Values }): JSX.Element {
  const pricing = pricingIn(values);
  const rows = rowsOf(values);
  const lines = rows.slice(0, shownItems).flatMap((row) => {
    const item = ifReadable(values, (read) => readItemSettings(read, `items.${row}.`));
    if (!item) return [];
    return (
      <li key={row}>
        <span>{item.title ?? values[`items.${row}.sku`]}</span>
        <strong>
          <Price item={item} pricing={pricing} />
        </strong>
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
