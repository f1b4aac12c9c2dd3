import type { JSX } from 'preact';
import type { Order } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { onrush, useRead } from '../../api.js';
import { Progress, type Units } from '../../campaigns/progress.js';
import { Card, Facts } from '../../ui/layout.js';
import { BuyerLink, IdLink } from '../../ui/links.js';
import type { Kind } from '../kind.js';
import { form, labels, type Packet, splits } from './form.js';

const unitsOf = ({ shares, remainingShares }: Packet): Units => ({
  stock: shares,
  held: 0,
  sold: shares - remainingShares,
});

const amountOf = ({ id, amount, currency }: Order, { bestLuckOrderId }: Packet): JSX.Element => (
  <>
    {id === bestLuckOrderId && <span class="badge warn">{t('Best luck', '手气最佳')}</span>}{' '}
    <Money {...{ amount, currency }} />
  </>
);

/** What nobody took goes back in one refund. */
function Remainder({ packet: { id, returnedAmount, currency } }: { packet: Packet }): JSX.Element {
  const refunds = useRead(['remainder', id], () => onrush.listRefunds({ campaignId: id, limit: 1 }), 5000);
  return <Money amount={returnedAmount} currency={currency} refund={refunds.data?.data[0]?.state} />;
}

function PacketCard({ campaign: packet }: { campaign: Packet }): JSX.Element {
  const { currency, senderId, bestLuckOrderId, returnedAmount } = packet;
  const sum = (amount: number): JSX.Element => <Money {...{ amount, currency }} />;
  const isByLuck = packet.split === 'random';
  return (
    <Card title={t('The packet', '红包')}>
      <Facts
        of={[
          [t('Shares', '个数'), <Progress {...unitsOf(packet)} />],
          [t('Total', '总金额'), sum(packet.total)],
          [t('Left', '剩余金额'), sum(packet.remainingAmount)],
          [t('Not taken', '未领完金额'), returnedAmount > 0 && <Remainder packet={packet} />],
          [t('Split', '分配方式'), t(...splits[packet.split])],
          [t(...labels.minShare), isByLuck && sum(packet.minShare)],
          [
            t(...labels.maxShare),
            isByLuck && (packet.maxShare < packet.total ? sum(packet.maxShare) : t('No limit', '不限')),
          ],
          [t('Funding', '付款流水号'), packet.fundingReference],
          [t('Sender', '发送人'), senderId && <BuyerLink id={senderId} />],
          [t('Best luck', '手气最佳'), bestLuckOrderId && <IdLink to="orders" id={bestLuckOrderId} />],
        ]}
      />
    </Card>
  );
}

export const redPacket: Kind<Packet> = {
  name: ['Red packet', '红包'],
  words: {
    orders: ['Shares', '领取记录'],
    won: ['Shares taken', '已领取'],
    paidRate: ['Paid out', '入账率'],
    revenue: ['Amount paid out', '已入账金额'],
    ending: [
      'Nobody can take a share any more, and what is left goes back. Shares that are taken stand. A packet cannot be reopened.',
      '红包将无法再领取，剩余金额退回，已领取的不受影响。红包结束后不能重开。',
    ],
  },
  form,
  mostOnOverview: 5,
  unitsOf,
  wonColumns: (packet) => [[t('Amount', '金额'), (order) => amountOf(order, packet), 'number']],
  LiveCard: PacketCard,
  Offer: ({ campaign: { total, currency, shares, split } }) => (
    <Facts
      of={[
        [t(...labels.total), <Money amount={total} currency={currency} />],
        [t(...labels.shares), count(shares)],
        [t(...labels.split), t(...splits[split])],
      ]}
    />
  ),
  VoidFields: () => (
    <p>
      {t(
        'The packet closes, and what is left goes back. This cannot be undone.',
        '红包将关闭，剩余金额退回。此操作无法撤销。',
      )}
    </p>
  ),
};
