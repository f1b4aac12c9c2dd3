import type { JSX } from 'preact';
import type { OrderWithMoney } from '../../../src/protocol/orders.js';
import { t } from '../../shared/language.js';
import { Money } from '../../shared/money.js';
import { onrush, useRead } from '../api.js';
import { BuyerCard } from '../buyers/buyer-card.js';
import { OrderDeliveries } from '../notifications/deliveries.js';
import { dateAndTime } from '../time-zones.js';
import { Card, Facts, Page } from '../ui/layout.js';
import { BuyerLink, IdLink } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { metadataColumn } from '../ui/metadata.js';
import { tableCard } from '../ui/table-card.js';
import { nameOfWave } from '../words/waves.js';
import { historyOf } from './history.js';
import { paymentColumns, refundColumns } from './money-lists.js';
import { OrderActions } from './order-actions.js';
import { itemOf } from './order-list.js';
import { OrderState } from './order-state.js';

function WaveOfOrder({ campaignId, waveId }: { campaignId: string; waveId: string }): JSX.Element {
  const campaign = useRead(['campaign', campaignId], () => onrush.getCampaign(campaignId), 60_000).data;
  const waves = campaign && 'waves' in campaign ? campaign.waves : [];
  const place = waves.findIndex(({ id }) => id === waveId);
  const wave = waves[place];
  return wave ? <span>{`${nameOfWave(place)} · ${dateAndTime(wave.startsAt)}`}</span> : <code>{waveId}</code>;
}

function Details({ order }: { order: OrderWithMoney }): JSX.Element {
  const { id, currency, charged, refundedAmount, teamId, metadata, payments = [], refunds = [] } = order;
  const deliveries = useRead(['deliveries', id], () => onrush.listDeliveries({ orderId: id }));
  return (
    <Page title={t('Order', '订单详情')} about={<code>{id}</code>} actions={<OrderActions order={order} />}>
      <Card>
        <Facts
          of={[
            [t('State', '状态'), <OrderState order={order} />],
            [t('Buyer', '买家'), <BuyerLink id={order.buyerId} />],
            [t('Campaign', '活动'), <IdLink to="campaigns" id={order.campaignId} />],
            [t('Item', '商品'), itemOf(order)],
            [t('Wave', '场次'), order.waveId && <WaveOfOrder campaignId={order.campaignId} waveId={order.waveId} />],
            [t('Amount', '金额'), <Money amount={order.amount} currency={currency} />],
            [t('Charged', '实付金额'), charged !== undefined && <Money amount={charged} currency={currency} />],
            [
              t('Refunded, or due', '其中退款'),
              refundedAmount ? <Money amount={refundedAmount} currency={currency} /> : null,
            ],
            [t('Team', '所在的团'), teamId && <IdLink to="teams" id={teamId} />],
            [t('Channel', '渠道'), order.channel],
            [t('Metadata', '附加数据'), metadata && <pre>{JSON.stringify(metadata, null, 2)}</pre>],
          ]}
        />
      </Card>
      <BuyerCard id={order.buyerId} />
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
      {tableCard(t('Payments', '付款'), payments, [...paymentColumns(), metadataColumn(payments)])}
      {tableCard(t('Refunds', '退款'), refunds, refundColumns())}
      <Loaded read={deliveries}>{({ data }) => <OrderDeliveries rows={data} />}</Loaded>
    </Page>
  );
}

export function OrderPage({ id }: { id: string }): JSX.Element {
  return (
    <Loaded read={useRead(['order', id], () => onrush.getOrder(id))}>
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
