import type { JSX } from 'preact';
import type { Campaign, Item, Result } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { onrush, withErrors } from '../../api.js';
import { Action } from '../../ui/action.js';
import { lookAgain } from '../../ui/conflict.js';
import { useOpenDraft } from '../../ui/draft.js';
import { MoneyField, NumberField, Select } from '../../ui/fields.js';
import { ifReadable, type Reader, type Values } from '../../ui/reader.js';
import { asOwn } from '../../ui/repeats.js';
import { itemLabels } from './labels.js';
import { PriceList } from './prices.js';
import type { Sale } from './values.js';
import { HiddenByWaves, hiddenByWaves } from './waves/wave-prices.js';

interface Props {
  sale: Sale;
  items: Item[];
  onDone(): void;
}

interface Edits {
  items: (Pick<Item, 'sku'> & Partial<Pick<Item, 'price' | 'perBuyerLimit'>>)[];
  version?: number;
}

/** One field stands for all items, so a fault names the item that it is about. */
async function editItems({ id }: Sale, { items, version }: Edits): Promise<Result<Campaign>> {
  const answer = await onrush.editItems(id, { items }, { version });
  return withErrors(asOwn(answer), ({ path, message }) => {
    const [, place, field = path] = path.split('.');
    return {
      path: field,
      message: message.replace(/(?<=all of )it$/, () => JSON.stringify(items[Number(place)]?.sku)),
    };
  });
}

function readPrices(read: Reader, items: Item[]): Item[] {
  if (!read.isOn('how')) {
    const price = read.money('price');
    return items.map((item) => ({ ...item, price }));
  }
  const percent = read.number('price');
  const isLower = read.values.how === 'lower';
  if (isLower && percent >= 100) read.refuse('price', ['Must be less than 100.', '须小于 100。'], 0);
  return items.map((item) => ({
    ...item,
    price: Math.round((item.price * (100 + (isLower ? -percent : percent))) / 100),
  }));
}

function PriceFields({ sale, items }: Omit<Props, 'onDone'>): JSX.Element {
  const { values } = useOpenDraft();
  const priced = ifReadable(values, (read) => readPrices(read, items));
  return (
    <>
      <p>{t('Orders that exist keep their price.', '已有订单的价格不变。')}</p>
      <Select
        name="how"
        label={t('How', '改价方式')}
        of={{
          '': ['One price for all', '统一售价'],
          lower: ['Lower each by a percentage', '按百分比降价'],
          raise: ['Raise each by a percentage', '按百分比涨价'],
        }}
      />
      {values.how ? (
        <NumberField name="price" label={t('Percent', '百分比')} />
      ) : (
        <MoneyField name="price" label={t(...itemLabels.price)} />
      )}
      {priced && <PriceList items={priced} pricing={sale} />}
      <HiddenByWaves sale={sale} items={items} />
    </>
  );
}

export function ChangePrices({ sale, items, onDone }: Props): JSX.Element {
  const howMany = count(items.length);
  const read = (reader: Reader, opened: Values): Edits => ({
    items: readPrices(reader, items).map(({ sku, price }) => ({ sku, price })),
    // Or else a second try, after a lost answer, would take the percentage twice.
    version: reader.isOn('how') ? Number(opened.version) : undefined,
  });
  function outcome(now: Campaign): string | JSX.Element {
    const done = t(`The new price is saved. Items: ${howMany}.`, `已保存 ${howMany} 个商品的新售价。`);
    const warning = hiddenByWaves(now as Sale, items);
    return warning ? <p class="notice warn">{`${done} ${warning}`}</p> : done;
  }
  return (
    <Action
      label={t('Change prices', '批量改价')}
      title={t(`Change the prices of ${howMany} selected`, `修改 ${howMany} 个商品的售价`)}
      initial={{ currency: sale.currency, version: String(sale.version) }}
      send={(edits) => editItems(sale, edits)}
      refusals={lookAgain}
      ignoresEnter
      {...{ read, outcome, onDone }}
    >
      <PriceFields sale={sale} items={items} />
    </Action>
  );
}

export function ChangeLimits({ sale, items, onDone }: Props): JSX.Element {
  const howMany = count(items.length);
  return (
    <Action
      label={t('Change limits', '批量改限购')}
      title={t(`Change the limits of ${howMany} selected`, `修改 ${howMany} 个商品的限购`)}
      read={(read) => read.optional('perBuyerLimit', read.integer)}
      send={(perBuyerLimit) => editItems(sale, { items: items.map(({ sku }) => ({ sku, perBuyerLimit })) })}
      outcome={() => t(`The new limit is saved. Items: ${howMany}.`, `已保存 ${howMany} 个商品的限购。`)}
      onDone={onDone}
      ignoresEnter
    >
      <p>
        {t('Orders that exist stand. ', '已有订单不受影响。')}
        {sale.perBuyerLimit !== null &&
          t(
            `The campaign’s own limit of ${sale.perBuyerLimit} for all items together still applies.`,
            `活动的每人合计限购 ${sale.perBuyerLimit} 件仍然有效。`,
          )}
      </p>
      <NumberField
        name="perBuyerLimit"
        label={t(...itemLabels.perBuyerLimit)}
        hint={t('Leave it empty to lift their limits.', '留空则取消这些商品的单品限购。')}
      />
    </Action>
  );
}
