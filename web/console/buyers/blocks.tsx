import type { JSX } from 'preact';
import type { Block } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime, timeZone } from '../time-zones.js';
import { Card, Page } from '../ui/layout.js';
import { BuyerLink, ExportLink } from '../ui/links.js';
import { List } from '../ui/table.js';
import { BlockBuyer, UnblockBuyer } from './block-actions.js';

/** A row needs an `id`, so that its dialog stays with its buyer when the list moves. */
async function readBlocks(page: Parameters<typeof onrush.listBlocks>[0]) {
  const answer = await onrush.listBlocks(page);
  return answer.ok
    ? { ...answer, data: { ...answer.data, data: answer.data.data.map((block) => ({ ...block, id: block.buyerId })) } }
    : answer;
}

export const Blocks = (): JSX.Element => (
  <Page
    title={t('Blocked buyers', '黑名单')}
    about={t(
      'They can claim in no campaign. To find one, search for the id under Orders.',
      '名单中的买家无法参与任何活动。可在“订单”中按买家编号查找。',
    )}
    actions={
      <>
        <ExportLink path="v1/exports/blocks" query={{ timeZone: timeZone() }} />
        <BlockBuyer />
      </>
    }
  >
    <Card>
      <List<Block>
        name={['blocks']}
        read={readBlocks}
        empty={t(
          'Nobody is blocked. Block a buyer here, or from one of their orders.',
          '黑名单为空。可在此处或订单详情中拉黑买家。',
        )}
        columns={[
          [t('Buyer', '买家'), ({ buyerId }) => <BuyerLink id={buyerId} />],
          [t('Reason', '原因'), ({ reason }) => reason],
          [t('Since', '拉黑时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
          [t('Actions', '操作'), ({ buyerId }) => <UnblockBuyer buyerId={buyerId} />, 'actions'],
        ]}
      />
    </Card>
  </Page>
);
