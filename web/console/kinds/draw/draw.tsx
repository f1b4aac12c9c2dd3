import type { JSX } from 'preact';
import { t } from '../../../shared/language.js';
import { isOver } from '../../campaigns/status.js';
import { EntryList } from '../../entries/entry-list.js';
import { timeZone } from '../../time-zones.js';
import { Facts } from '../../ui/layout.js';
import { ExportLink } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { Moment } from '../../ui/moment.js';
import type { Kind } from '../kind.js';
import { DemandCard } from '../sale/lines/demand-card.js';
import { LineCard } from '../sale/lines/line-card.js';
import { sale } from '../sale/sale.js';
import { StockCard } from '../sale/stock-card.js';
import { WavesCard } from '../sale/waves/waves-card.js';
import { DrawCard, useDraw } from './draw-card.js';
import { type DrawCampaign, form, labels } from './form.js';
import { hasClosed, openingOf } from './opening.js';

interface Props {
  campaign: DrawCampaign;
}

const Progress = ({ campaign }: Props): JSX.Element => (
  <Loaded read={useDraw(campaign.id)}>
    {(draw) => (
      <>
        <DrawCard campaign={campaign} draw={draw} />
        <DemandCard sale={campaign} isUndrawn={draw.seed === null && !isOver(campaign)} />
      </>
    )}
  </Loaded>
);

const Ranking = ({ campaign }: Props): JSX.Element => (
  <Loaded read={useDraw(campaign.id)}>
    {(draw) =>
      draw.state === 'drawn' ? (
        <LineCard sale={campaign}>
          <ExportLink
            path={`v1/campaigns/${campaign.id}/ranking/export`}
            query={{ timeZone: timeZone() }}
            label={t('Export the whole ranking', '导出全部名次')}
          />
        </LineCard>
      ) : (
        <DrawCard campaign={campaign} draw={draw} />
      )
    }
  </Loaded>
);

const LiveCard = ({ campaign }: Props): JSX.Element => (
  <>
    <WavesCard
      sale={campaign}
      ifNone={t('None. Winners are served from the draw to the end.', '未设场次，抽签后至活动结束前按名次发放。')}
    />
    <StockCard campaign={campaign} />
  </>
);

const Offer = ({ campaign }: Props): JSX.Element => (
  <>
    {hasClosed(campaign) && (
      <p class="notice bad">
        {t(
          'The time of the draw has passed, so nobody could enter. Move it under Settings.',
          '抽签时间已过，买家将无法登记。请在“设置”中调整时间。',
        )}
      </p>
    )}
    <Facts
      of={[
        [t(...labels.drawAt), <Moment at={campaign.drawAt} />],
        [t(...labels.publicSource), campaign.publicSource ?? t('None', '无')],
      ]}
    />
    <sale.Offer campaign={campaign} />
  </>
);

const Stopping = ({ isPause }: { isPause?: boolean }): JSX.Element => (
  <p class="notice warn">
    {isPause
      ? t(
          'The time of the draw does not move. Nobody can enter, and no winner is served, until you resume.',
          '抽签时间不会顺延。恢复前买家无法登记，也不会为中签者生成订单。',
        )
      : t(
          'Every entry that still waits is lost. A draw that has not been made never will be.',
          '所有仍在等待的登记都将失效。尚未抽签的，将不再抽签。',
        )}
  </p>
);

export const draw: Kind<DrawCampaign> = {
  ...sale,
  name: ['Draw', '抽签'],
  words: {
    ...sale.words,
    won: ['Orders won', '中签订单'],
    ending: [
      'Unpaid orders can still be paid until their time runs out, and paid orders stand. A draw cannot be reopened.',
      '未支付订单在时限内仍可付款，已支付订单不受影响。抽签活动结束后不能重开。',
    ],
  },
  form,
  tabsOf: (campaign) => [
    [
      'entries',
      t('Entries', '登记记录'),
      <EntryList campaignId={campaign.id} empty={t('Nobody has entered yet.', '还没有人登记。')} />,
    ],
    ['line', t('Ranking', '名次'), <Ranking campaign={campaign} />],
  ],
  openingOf,
  LeadCard: Progress,
  LiveCard,
  Offer,
  Stopping,
};
