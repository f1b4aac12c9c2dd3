import type { JSX } from 'preact';
import type { Order } from '../../../../src/client/browser.js';
import { money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Progress, type Units } from '../../campaigns/progress.js';
import { Card, Facts } from '../../ui/layout.js';
import { BuyerLink, IdLink } from '../../ui/links.js';
import type { Kind } from '../kind.js';
import { form, type Packet, splits } from './form.js';

const unitsOf = ({ shares, remainingShares }: Packet): Units => ({
  stock: shares,
  held: 0,
  sold: shares - remainingShares,
});

const amountOf = ({ id, amount, currency }: Order, { bestLuckOrderId }: Packet): JSX.Element => (
  <>
    {id === bestLuckOrderId && <span class="badge warn">{t('Best luck', '手气最佳')}</span>} {money(amount, currency)}
  </>
);

function PacketCard({ campaign: packet }: { campaign: Packet }): JSX.Element {
  const { currency, senderId, bestLuckOrderId, returnedAmount } = packet;
  return (
    <Card title={t('The packet', '红包')}>
      <Facts
        of={[
          [t('Shares', '个数'), <Progress {...unitsOf(packet)} />],
          [t('Total', '总金额'), money(packet.total, currency)],
          [t('Left', '剩余金额'), money(packet.remainingAmount, currency)],
          [t('Returned', '已退回'), returnedAmount > 0 && money(returnedAmount, currency)],
          [t('Split', '分配方式'), t(...splits[packet.split])],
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
  },
  form,
  mostOnOverview: 5,
  unitsOf,
  wonColumns: (packet) => [[t('Amount', '金额'), (order) => amountOf(order, packet), 'number']],
  LiveCard: PacketCard,
  VoidFields: () => (
    <p>
      {t(
        'The packet closes, and what is left goes back. This cannot be undone.',
        '红包将关闭，剩余金额退回。此操作无法撤销。',
      )}
    </p>
  ),
};
