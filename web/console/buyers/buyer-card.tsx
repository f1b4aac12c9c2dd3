import type { JSX } from 'preact';
import { t } from '../../shared/language.js';
import { onrush, useRead } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Card, Facts } from '../ui/layout.js';
import { BlockBuyer, UnblockBuyer } from './block-actions.js';

/** Shows nothing unless `id` is a buyer's who has an order or a block, as it may be anything that was searched for. */
export function BuyerCard({ id }: { id: string }): JSX.Element | null {
  const buyer = useRead(['buyer', id], () => onrush.getBuyer(id), 15_000).data;
  if (!buyer || (!buyer.block && buyer.orders.length === 0)) return null;
  const { block } = buyer;
  return (
    <Card
      title={t('The buyer', '买家状态')}
      about={block ? t('Blocked from every campaign.', '已拉黑，无法参与任何活动。') : t('Not blocked.', '未被拉黑。')}
      actions={block ? <UnblockBuyer buyerId={id} /> : <BlockBuyer buyerId={id} />}
    >
      {block && (
        <Facts
          of={[
            [t('Since', '拉黑时间'), dateAndTime(block.createdAt)],
            [t('Reason', '原因'), block.reason],
          ]}
        />
      )}
    </Card>
  );
}
