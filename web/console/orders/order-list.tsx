import type { JSX } from 'preact';
import type { Order } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { Money } from '../../shared/money.js';
import { onrush } from '../api.js';
import { dateAndTime, timeZone } from '../time-zones.js';
import { useFilter } from '../ui/filter.js';
import { Card } from '../ui/layout.js';
import { BuyerLink, ExportLink, IdLink } from '../ui/links.js';
import { type Column, List } from '../ui/table.js';
import { orderStates } from '../words/states.js';
import { OrderState } from './order-state.js';

export const itemAndAmount = (): Column<Order>[] => [
  [t('Item', '商品'), ({ sku, quantity }) => sku && `${sku} × ${quantity}`],
  [t('Amount', '金额'), ({ amount, currency }) => <Money {...{ amount, currency }} />, 'number'],
];

interface Within {
  campaignId?: string;
  wonColumns?: Column<Order>[];
}

/** Within one campaign, the columns that would all say the same are left out. */
export function orderColumns({ campaignId, wonColumns = itemAndAmount() }: Within = {}): (Column<Order> | false)[] {
  return [
    [t('Order', '订单号'), ({ id }) => <IdLink to="orders" id={id} />],
    !campaignId && [t('Campaign', '活动'), ({ campaignId }) => <IdLink to="campaigns" id={campaignId} />],
    [t('Buyer', '买家'), ({ buyerId }) => <BuyerLink id={buyerId} />],
    ...wonColumns,
    [t('State', '状态'), (order) => <OrderState order={order} />],
    [t('Created', '下单时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
  ];
}

export function OrderList(within: Within): JSX.Element {
  const [state, stateFilter] = useFilter('state', t('State', '状态'), orderStates);
  const filters = { campaignId: within.campaignId, state };
  return (
    <Card>
      <div class="head">
        {stateFilter}
        <ExportLink path="v1/exports/orders" query={{ ...filters, timeZone: timeZone() }} />
      </div>
      <List
        name={['orders', filters]}
        read={(page) => onrush.listOrders({ ...page, ...filters })}
        empty={
          state
            ? t('No order is in this state. Choose another.', '没有该状态的订单，请换一个状态。')
            : t('No orders yet. They appear here as buyers win.', '还没有订单。买家抢到后将显示在这里。')
        }
        columns={orderColumns(within)}
      />
    </Card>
  );
}
