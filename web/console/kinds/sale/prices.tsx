import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { audienceIn } from '../../campaigns/form/audience-rule.js';
import { ifReadable, type Values } from '../../ui/reader.js';
import { Price, type Pricing } from './price.js';
import { type FileItem, readDiscount, readItemSettings, rowsOf } from './values.js';

const shownItems = 8;

/** Of a form. A discount that is half typed counts as none. */
export const pricingIn = (values: Values): Pricing => ({
  currency: values.currency ?? '',
  discount: ifReadable(values, readDiscount) ?? null,
  audience: audienceIn(values),
});

interface ListProps {
  items: Pick<FileItem, 'sku' | 'title' | 'price' | 'listPrice'>[];
  pricing: Pricing;
  /** How many there are, if `items` has only the first. */
  total?: number;
}

export function PriceList({ items, pricing, total = items.length }: ListProps): JSX.Element {
  const more = total - shownItems;
  return (
    <ul class="prices" aria-label={t('What buyers pay', '到手价')}>
      {items.slice(0, shownItems).map((item, place) => (
        <li key={place}>
          <span>{item.title ?? item.sku}</span>
          <strong>
            <Price item={item} pricing={pricing} />
          </strong>
        </li>
      ))}
      {more > 0 && <li class="faint">{t(`and ${count(more)} more`, `另有 ${count(more)} 个商品`)}</li>}
    </ul>
  );
}

export function Prices({ values }: { values: Values }): JSX.Element {
  const rows = rowsOf(values);
  const items = rows.slice(0, shownItems).flatMap((row) => {
    const item = ifReadable(values, (read) => readItemSettings(read, `items.${row}.`));
    return item ? [{ ...item, sku: values[`items.${row}.sku`] ?? '' }] : [];
  });
  if (items.length === 0)
    return <p class="faint">{t('Give a price to see what buyers pay.', '填写售价后可预览到手价。')}</p>;
  return <PriceList items={items} pricing={pricingIn(values)} total={rows.length} />;
}
