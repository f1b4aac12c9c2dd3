import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { audienceIn } from '../../campaigns/form/audience-rule.js';
import { ifReadable, type Values } from '../../ui/reader.js';
import type { PreviewProps } from '../kind.js';
import { Price, type Pricing } from './price.js';
import { type FileItem, readDiscount, readItemSettings, rowsOf, type Sale } from './values.js';
import { HiddenByWaves } from './waves/wave-prices.js';

const shownItems = 8;

/** Of a form. A discount that is half typed counts as none. */
export const pricingIn = (values: Values): Pricing => ({
  currency: values.currency ?? '',
  discount: ifReadable(values, readDiscount) ?? null,
  leaderDiscount: ifReadable(values, (read) => readDiscount(read, 'leaderDiscount')),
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

/** The campaign whose waves the form keeps, if any. A copy is a draft, however far its original has come. */
function withKeptWaves({ values, stage, source }: PreviewProps<Sale>): Sale | undefined {
  if (!source || values.repeats) return undefined;
  if (stage !== 'new') return source;
  return values.movesWaves ? { ...source, status: 'draft' } : undefined;
}

export function Prices(props: PreviewProps<Sale>): JSX.Element {
  const { values } = props;
  const rows = rowsOf(values);
  const skuOf = (row: number): { sku: string } => ({ sku: values[`items.${row}.sku`]?.trim() ?? '' });
  const items = rows.slice(0, shownItems).flatMap((row) => {
    const item = ifReadable(values, (read) => readItemSettings(read, `items.${row}.`));
    return item ? [{ ...item, ...skuOf(row) }] : [];
  });
  if (items.length === 0)
    return <p class="faint">{t('Give a price to see what buyers pay.', '填写售价后可预览到手价。')}</p>;
  const sale = withKeptWaves(props);
  return (
    <>
      <PriceList items={items} pricing={pricingIn(values)} total={rows.length} />
      {sale && <HiddenByWaves sale={sale} items={rows.map(skuOf)} />}
    </>
  );
}
