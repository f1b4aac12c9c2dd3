import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { StockBar } from '../../campaigns/progress.js';
import { Card } from '../../ui/layout.js';
import { Table } from '../../ui/table.js';
import { AddItem, ItemActions } from './item-actions.js';
import { ImportItems, nameOfItem } from './item-import.js';
import { buyersPay } from './labels.js';
import { Price } from './price.js';
import type { Sale } from './values.js';

const itemsAtFirst = 50;

export function StockCard({ campaign: sale }: { campaign: Sale }): JSX.Element {
  const [shown, setShown] = useState(itemsAtFirst);
  const isOpen = sale.status !== 'voided';
  const actions = (
    <>
      <ImportItems sale={sale} />
      <AddItem sale={sale} />
    </>
  );
  return (
    <Card title={t('Stock', '库存')} actions={isOpen && actions}>
      <Table
        rows={sale.items.slice(0, shown)}
        empty=""
        columns={[
          [t('Item', '商品'), nameOfItem],
          [t(...buyersPay), (item) => <Price item={item} pricing={sale} />, 'number'],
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
