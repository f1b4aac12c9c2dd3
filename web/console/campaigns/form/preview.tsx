import type { JSX } from 'preact';
import { discountedPrice } from '../../../../src/kinds/sale/discounts.js';
import { count, money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { useOpenDraft } from '../../ui/form.js';
import { Card, Facts } from '../../ui/layout.js';
import { Moment } from '../../ui/moment.js';
import { Reader, type Values } from '../../ui/reader.js';
import { readSlots } from './daily-slots.js';
import { readDiscount, readItemSettings } from './read-campaign.js';
import type { Sort } from './sections.js';
import { rowsOf } from './values.js';

const shownItems = 8;

/** Gives nothing while any of the fields that it needs cannot be read. */
function ifReadable<Value>(values: Values, readValue: (read: Reader) => Value): Value | undefined {
  const read = new Reader(values);
  const value = readValue(read);
  return Object.keys(read.faults).length === 0 ? value : undefined;
}

function Prices({ values }: { values: Values }): JSX.Element {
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

function MeanShare({ values }: { values: Values }): JSX.Element {
  const mean = ifReadable(values, (read) => Math.floor(read.money('total') / read.integer('shares')));
  if (!mean || !Number.isFinite(mean))
    return <p class="faint">{t('Give a total and the shares to see what each gets.', '填写总金额和个数后可预览。')}</p>;
  return (
    <ul class="prices">
      <li>
        <span>{t('A share, on average', '平均每个')}</span>
        <strong>{money(mean, values.currency ?? '')}</strong>
      </li>
    </ul>
  );
}

export function Preview({ kind }: Sort): JSX.Element {
  const { values } = useOpenDraft();
  const slots = ifReadable(values, readSlots) ?? [];
  const [first, last] = [slots[0], slots.at(-1)];
  return (
    <Card title={t('Preview', '预览')}>
      {kind === 'red_packet' ? <MeanShare values={values} /> : <Prices values={values} />}
      {first && last && (
        <Facts
          of={[
            [t('Campaigns', '场次'), values.repeats && count(slots.length)],
            [t('Starts', '开始'), <Moment at={first.startsAt} zone={values.timeZone} />],
            [t('Ends', '结束'), <Moment at={last.endsAt} zone={values.timeZone} />],
          ]}
        />
      )}
    </Card>
  );
}
