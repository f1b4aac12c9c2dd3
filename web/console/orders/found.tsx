import type { JSX } from 'preact';
import type { Campaign, Findings, Ticket } from '../../../src/client/browser.js';
import { limits } from '../../../src/protocol/limits.js';
import { t } from '../../shared/language.js';
import { addressOf } from '../address.js';
import { StatusBadge } from '../campaigns/status.js';
import { OrderDeliveries } from '../notifications/deliveries.js';
import { dateAndTime } from '../time-zones.js';
import { Card } from '../ui/layout.js';
import { BuyerLink, IdLink } from '../ui/links.js';
import type { Column } from '../ui/table.js';
import { tableCard } from '../ui/table-card.js';
import { paymentColumns, refundColumns } from './money-lists.js';
import { orderColumns } from './order-list.js';
import { teamColumns } from './teams.js';

const campaignColumns = (campaigns: Campaign[]): (Column<Campaign> | false)[] => {
  const hasPacket = campaigns.some((campaign) => 'senderId' in campaign);
  return [
    [t('Campaign', '活动'), ({ id, title }) => <a href={addressOf('campaigns', id)}>{title}</a>],
    [t('State', '状态'), (one) => <StatusBadge campaign={one} />],
    hasPacket && [t('Sender', '发送人'), (one) => 'senderId' in one && <BuyerLink id={one.senderId} />],
    hasPacket && [t('Funding', '出资流水号'), (one) => 'senderId' in one && one.fundingReference, 'code'],
    [
      t('Orders', '订单'),
      ({ id }) => <a href={addressOf('campaigns', id, 'orders')}>{t('See its orders', '查看订单')}</a>,
    ],
  ];
};

const ticketColumns = (): Column<Ticket>[] => [
  [t('Order', '订单号'), ({ id }) => <IdLink to="orders" id={id} />],
  [t('Campaign', '活动'), ({ campaignId }) => <IdLink to="campaigns" id={campaignId} />],
  [t('Buyer', '买家'), ({ buyerId }) => <BuyerLink id={buyerId} />],
  [t('Decided by', '最迟出结果'), ({ decideBy }) => dateAndTime(decideBy), 'time'],
];

export function Found({
  orders,
  tickets,
  payments,
  refunds,
  deliveries,
  teams,
  campaigns,
  more,
  isBuyer,
}: Findings & { isBuyer: boolean }): JSX.Element {
  if (orders.length + tickets.length + teams.length + campaigns.length === 0)
    return (
      <Card>
        <p class="empty">
          {isBuyer
            ? t('This buyer has no orders.', '该买家没有订单。')
            : t(
                'Nothing has exactly this id or reference. Check it for slips, and search for the buyer’s id too. If the payment provider knows it, the shop has not reported it to Onrush.',
                '没有与之完全一致的编号或流水号。请检查是否输错，并按买家编号再查一次。如果支付平台能查到它，说明商城尚未把它通知 Onrush。',
              )}
        </p>
      </Card>
    );
  return (
    <>
      {more && (
        <p class="notice warn">
          {t(
            `Only ${limits.found} orders and campaigns are shown. Search for something narrower to find the others.`,
            `最多显示 ${limits.found} 条订单和活动。请用更具体的编号查找其余记录。`,
          )}
        </p>
      )}
      {tableCard(t('This claim is still in the queue', '该请求仍在队列中'), tickets, ticketColumns())}
      {tableCard(t('Campaigns', '活动'), campaigns, campaignColumns(campaigns))}
      {tableCard(t('Team', '拼团'), teams, teamColumns())}
      {tableCard(t('Orders', '订单'), orders, orderColumns())}
      {tableCard(t('Payments', '付款'), payments, paymentColumns())}
      {tableCard(t('Refunds', '退款'), refunds, refundColumns())}
      {orders.length > 0 && <OrderDeliveries rows={deliveries} />}
    </>
  );
}
