import type { JSX } from 'preact';
import type { OrderWithMoney } from '../../../src/protocol/orders.js';
import { money } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush, useRead } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Badge, Card, Facts, Page } from '../ui/layout.js';
import { BuyerLink, IdLink } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { orderStates } from '../words/states.js';
import { historyOf } from './history.js';
import { refundColumns } from './money-lists.js';
import { OrderActions } from './order-actions.js';

function Details({ order }: { order: OrderWithMoney }): JSX.Element {
  const { id, sku, teamId, metadata, refunds = [] } = order;
  return (
    <Page title={t('Order', '订单详情')} about={<code>{id}</code>} actions={<OrderActions order={order} />}>
      <Card>
        <Facts
          of={[
            [t('State', '状态'), <Badge of={orderStates} state={order.state} />],
            [t('Buyer', '买家'), <BuyerLink id={order.buyerId} />],
            [t('Campaign', '活动'), <IdLink to="campaigns" id={order.campaignId} />],
            [t('Item', '商品'), sku && `${sku} × ${order.quantity}`],
            [t('Amount', '金额'), money(order.amount, order.currency)],
            [t('Team', '所在的团'), teamId && <IdLink to="teams" id={teamId} />],
            [t('Channel', '渠道'), order.channel],
            [t('Metadata', '附加数据'), metadata && <pre>{JSON.stringify(metadata, null, 2)}</pre>],
          ]}
        />
      </Card>
      <Card title={t('History', '订单历程')}>
        <ol class="history">
          {historyOf(order).map(({ at, what, detail, tone }) => (
            <li key={at + what + detail} class={tone}>
              <time class="faint" dateTime={at}>
                {dateAndTime(at)}
              </time>
              <div>
                <strong>{what}</strong>
                <small class="faint">{detail}</small>
              </div>
            </li>
          ))}
        </ol>
      </Card>
      {refunds.length > 0 && (
        <Card title={t('Refunds', '退款')}>
          <Table rows={refunds} columns={refundColumns()} empty="" />
        </Card>
      )}
    </Page>
  );
}

export function OrderPage({ id }: { id: string }): JSX.Element {
  return (
    <Loaded read={useRead(['order', id], () => onrush.getOrder(id), 5000)}>
      {(order) =>
        order.state === 'queued' ? (
          <Page
            title={t('This claim is still in the queue', '该请求仍在队列中')}
            about={t(
              `It is decided by ${dateAndTime(order.decideBy)}.`,
              `最迟 ${dateAndTime(order.decideBy)} 出结果。`,
            )}
          />
        ) : (
          <Details order={order} />
        )
      }
    </Loaded>
  );
}
