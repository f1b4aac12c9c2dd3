import type { JSX } from 'preact';
import type { Campaign } from '../../../../src/client/browser.js';
import { money } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Card, Facts } from '../../ui/layout.js';
import { BuyerLink, IdLink } from '../../ui/links.js';
import { splits } from '../form/labels.js';
import { Progress } from '../progress.js';

export function PacketCard({ packet }: { packet: Extract<Campaign, { kind: 'red_packet' }> }): JSX.Element {
  const { currency, senderId, bestLuckOrderId, returnedAmount } = packet;
  return (
    <Card title={t('The packet', '红包')}>
      <Facts
        of={[
          [t('Shares', '个数'), <Progress campaign={packet} />],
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
