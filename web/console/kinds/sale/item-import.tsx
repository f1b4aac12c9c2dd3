import type { JSX } from 'preact';
import type { Campaign, ItemImport } from '../../../../src/client/browser.js';
import { count, money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { onrush } from '../../api.js';
import { DialogButton } from '../../ui/dialog.js';
import type { ColumnChoice } from '../../ui/file-choices.js';
import { FileImport } from '../../ui/file-import.js';
import { Badge } from '../../ui/layout.js';
import type { Values } from '../../ui/reader.js';
import { Table } from '../../ui/table.js';
import { announce } from '../../ui/toast.js';
import type { States } from '../../words/states.js';
import { itemLabels } from './labels.js';
import type { FileItem } from './values.js';

type Change = ItemImport['items'][number]['change'];

const changes: States<Change> = {
  added: ['New', '新增', 'good'],
  changed: ['Changed', '有修改', 'warn'],
  same: ['As it is', '不变', 'plain'],
};

export const itemColumns: ColumnChoice[] = [
  { name: 'skuColumn', field: 'sku', label: itemLabels.sku },
  { name: 'priceColumn', field: 'price', label: itemLabels.price },
  { name: 'stockColumn', field: 'stock', label: itemLabels.stock },
  { name: 'titleColumn', field: 'title', label: itemLabels.title, isOptional: true },
  { name: 'listPriceColumn', field: 'listPrice', label: itemLabels.listPrice, isOptional: true },
  { name: 'currencyColumn', field: 'currency', label: ['Currency', '币种'], isOptional: true },
];

export const itemFileHint = (): string =>
  t(
    'CSV or xlsx, with the columns SKU, Price and Stock, and if you like Title and List price.',
    '支持 CSV 或 xlsx，须包含 SKU、价格、库存三列，名称和原价可选。',
  );

export const ItemPreview = ({
  items,
  currency,
}: {
  items: (FileItem & { change?: Change })[];
  currency: string;
}): JSX.Element => (
  <Table
    rows={items}
    empty=""
    columns={[
      [t(...itemLabels.sku), ({ sku }) => sku, 'code'],
      [t(...itemLabels.title), ({ title }) => title],
      [t(...itemLabels.listPrice), ({ listPrice }) => listPrice !== null && money(listPrice, currency), 'number'],
      [t(...itemLabels.price), ({ price }) => money(price, currency), 'number'],
      [t(...itemLabels.stock), ({ stock }) => count(stock), 'number'],
      items.some(({ change }) => change) && [
        t('Change', '变化'),
        ({ change = 'same' }) => <Badge of={changes} state={change} />,
      ],
    ]}
  />
);

export function ImportItems({ campaign: { id, currency, version } }: { campaign: Campaign }): JSX.Element {
  async function preview(file: File, choices: Values) {
    const answer = await onrush.importItems(id, file, { ...choices, preview: true });
    // The import must find the campaign as the preview did.
    return answer.ok ? { ...answer, data: { ...answer.data, version } } : answer;
  }
  return (
    <DialogButton label={t('Import items', '导入商品')} look="wide">
      {(close) => (
        <FileImport
          hint={`${itemFileHint()} ${t('Stock is the total, with what is held and sold.', '库存为总数，含已锁定和已售出。')}`}
          columns={itemColumns}
          preview={preview}
          show={({ items }) => <ItemPreview items={items} currency={currency} />}
          send={({ file, choices, preview: seen }) => onrush.importItems(id, file, choices, { version: seen.version })}
          refusals={{
            version_conflict: ['The campaign has changed. Choose the file again.', '活动已被修改，请重新选择文件。'],
          }}
          onDone={() => {
            close();
            announce(t('Imported.', '已导入。'));
          }}
          onCancel={close}
        />
      )}
    </DialogButton>
  );
}
