import type { JSX } from 'preact';
import type { Campaign } from '../../../src/client/browser.js';
import { limits } from '../../../src/protocol/limits.js';
import { type Text, t } from '../../shared/language.js';
import { useIsAtLeast } from '../access/roles.js';
import { addressOf } from '../address.js';
import { onrush } from '../api.js';
import { defaultKind, type KindName, kindNames, kindOf } from '../kinds/kinds.js';
import { dateAndTime } from '../time-zones.js';
import { useFilter, useSearch } from '../ui/filter.js';
import { Card, Page } from '../ui/layout.js';
import { type Column, List } from '../ui/table.js';
import { campaignStatuses } from '../words/states.js';
import { Progress } from './progress.js';
import { StatusBadge } from './status.js';

const kinds = Object.fromEntries(kindNames.map((kind) => [kind, kindOf(kind).name])) as Record<KindName, Text>;

export function NewButtons(): JSX.Element | null {
  if (!useIsAtLeast('editor')) return null;
  const links = Object.entries(kinds).map(([kind, [english, chinese]]) => (
    <a key={kind} class={kind === defaultKind ? 'button main' : 'button'} href={addressOf('new', kind)}>
      {t(`New ${english.toLowerCase()}`, `新建${chinese}`)}
    </a>
  ));
  return <>{links}</>;
}

const titleOf = ({ id, title, kind }: Campaign): JSX.Element => (
  <>
    <a href={addressOf('campaigns', id)}>{title}</a>
    <small class="faint">
      {t(...kinds[kind])} · {id}
    </small>
  </>
);

export const campaignColumns = (...times: Column<Campaign>[]): Column<Campaign>[] => [
  [t('Campaign', '活动'), titleOf],
  [t('Status', '状态'), (campaign) => <StatusBadge campaign={campaign} />],
  ...times,
  [t('Stock', '库存'), (campaign) => <Progress {...kindOf(campaign.kind).unitsOf(campaign)} />],
];

export function Campaigns(): JSX.Element {
  const [kind, kindFilter] = useFilter('kind', t('Kind', '类型'), kinds);
  const [status, statusFilter] = useFilter('status', t('Status', '状态'), campaignStatuses);
  const [q, search] = useSearch('q', t('Title or id', '标题或编号'), limits.titleLength);
  return (
    <Page title={t('Campaigns', '活动')} actions={<NewButtons />}>
      <Card>
        <div class="row">
          {search}
          {kindFilter}
          {statusFilter}
        </div>
        <List
          name={['campaigns', kind, status, q]}
          read={(page) => onrush.listCampaigns({ ...page, kind, status, q })}
          everyMs={5000}
          empty={
            kind || status || q
              ? t('No campaign fits. Widen the filters.', '没有符合条件的活动，请放宽筛选条件。')
              : t('No campaigns yet. Create the first with a button above.', '还没有活动，点击上方按钮创建第一个。')
          }
          columns={campaignColumns(
            [t('Starts', '开始时间'), ({ startsAt }) => dateAndTime(startsAt), 'time'],
            [t('Ends', '结束时间'), ({ endsAt }) => dateAndTime(endsAt), 'time'],
          )}
        />
      </Card>
    </Page>
  );
}
