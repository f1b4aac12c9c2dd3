import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../../../src/client/browser.js';
import { count, money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { onrush } from '../../api.js';
import { StockBar } from '../../campaigns/progress.js';
import { Action } from '../../ui/action.js';
import { NumberField } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { Table } from '../../ui/table.js';
import { ImportItems } from './item-import.js';
import { ItemFields } from './item-rows.js';
import { itemValues, readItem, readItemSettings, type Sale } from './values.js';

const itemsAtFirst = 50;

function ItemActions({ sale: { id, currency, version }, item }: { sale: Sale; item: Item }): JSX.Element {
  const { sku } = item;
  return (
    <>
      <Action
        label={t('Add stock', '加库存')}
        title={t(`Add stock to ${sku}`, `为 ${sku} 加库存`)}
        read={(read) => ({ sku, delta: read.integer('delta') })}
        send={(change, idempotencyKey) => onrush.changeStock(id, change, { idempotencyKey })}
      >
        <NumberField
          name="delta"
          inputMode="text"
          label={t('Units to add', '增加件数')}
          hint={t('They go on sale at once. A minus sign takes units away.', '立即生效。填负数可减少库存。')}
        />
      </Action>
      <Action
        label={t('Edit', '修改')}
        title={t(`Edit ${sku}`, `修改 ${sku}`)}
        submit={t('Save', '保存')}
        initial={{ ...itemValues(item, currency), currency, version: String(version) }}
        read={(read) => ({ edit: readItemSettings(read), seen: read.integer('version') })}
        send={({ edit, seen }) => onrush.editItem(id, sku, edit, { version: seen })}
        refusals={{
          version_conflict: [
            'Someone else has changed the campaign. Close this and look again.',
            '其他人已修改此活动，请关闭后重试。',
          ],
        }}
      >
        <ItemFields only={['title', 'listPrice', 'price']} />
      </Action>
    </>
  );
}

const AddItem = ({ id, currency }: Sale): JSX.Element => (
  <Action
    label={t('Add an item', '添加商品')}
    initial={{ currency }}
    read={(read) => readItem(read)}
    send={(item) => onrush.addItem(id, item)}
  >
    <ItemFields />
  </Action>
);

const nameOf = ({ sku, title }: Item): JSX.Element => (
  <>
    {title ?? sku}
    {title !== null && <small class="faint">{sku}</small>}
  </>
);

export function StockCard({ campaign: sale }: { campaign: Sale }): JSX.Element {
  const [shown, setShown] = useState(itemsAtFirst);
  const isOpen = sale.status !== 'voided';
  const actions = (
    <>
      <ImportItems campaign={sale} />
      <AddItem {...sale} />
    </>
  );
  return (
    <Card title={t('Stock', '库存')} actions={isOpen && actions}>
      <Table
        rows={sale.items.slice(0, shown)}
        empty=""
        columns={[
          [t('Item', '商品'), nameOf],
          [t('Price', '售价'), ({ price }) => money(price, sale.currency), 'number'],
          [t('Sold and held', '售出与锁定'), (item) => <StockBar {...item} />],
          [t('Available', '可售'), ({ available }) => count(available), 'number'],
          [t('Held', '已锁定'), ({ held }) => <span class="held">{count(held)}</span>, 'number'],
          [t('Sold', '已售出'), ({ sold }) => <span class="sold">{count(sold)}</span>, 'number'],
          isOpen && [t('Actions', '操作'), (item) => <ItemActions sale={sale} item={item} />, 'actions'],
        ]}
      />
      {shown < sale.items.length && (
        <button type="button" class="more" onClick={() => setShown(shown * 2)}>
          {t('Show more', '加载更多')}
        </button>
      )}
    </Card>
  );
}
