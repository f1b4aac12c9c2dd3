import type { JSX } from 'preact';
import { type Campaign, type Result, unwrap } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { onrush, useRead } from '../api.js';
import { campaignColumns, NewButtons } from '../campaigns/campaigns.js';
import { hasBegun } from '../campaigns/status.js';
import { kindNames, kindOf } from '../kinds/kinds.js';
import { Card, Page } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { Moment } from '../ui/moment.js';
import { Table } from '../ui/table.js';
import { Processes } from './health.js';
import { PendingWork } from './pending-work.js';

const everyMs = 10_000;

type Query = Parameters<typeof onrush.listCampaigns>[0];

async function readCampaigns(queries: Query[]): Promise<Result<Campaign[]>> {
  const pages = await Promise.all(queries.map((query) => onrush.listCampaigns(query).then(unwrap)));
  return { ok: true, data: pages.flatMap(({ data }) => data) };
}

/** Of the paused and of the scheduled. Only where there are this many are all of them read. */
const waitingAtFirst = 10;

/** Each kind is asked for apart, or else the buyers' own packets would crowd out the sales. */
const newest: Query[] = [
  ...kindNames
    .map((kind) => ({ status: 'live', kind, order: 'newest', limit: kindOf(kind).mostOnOverview }) as const)
    .sort((one, other) => other.limit - one.limit),
  { status: 'paused', order: 'newest', limit: waitingAtFirst },
  { status: 'scheduled', order: 'newest', limit: waitingAtFirst },
];

/** The API lists by creation, so the first to start may be any of these. They are dear to read. */
const allWaiting: Query[] = [
  { status: 'paused', limit: 1000 },
  { status: 'scheduled', limit: 1000 },
];

/** Where a campaign is in both lists, `fresh` has the truth. */
function soonest(fresh: Campaign[], older: Campaign[]): Campaign[] {
  const others = older.filter(
    ({ id, startsAt }) => Date.parse(startsAt) > Date.now() && !fresh.some((one) => one.id === id),
  );
  return [...fresh.filter((campaign) => !hasBegun(campaign)), ...others]
    .sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt))
    .slice(0, 5);
}

export function Overview(): JSX.Element {
  const fresh = useRead(['overview'], () => readCampaigns(newest), everyMs / 2);
  const cutShort = allWaiting.filter(
    ({ status } = {}) => fresh.data?.filter((one) => one.status === status).length === waitingAtFirst,
  );
  const older = useRead(['waiting', cutShort], () => readCampaigns(cutShort), 60_000);
  return (
    <Page title={t('Overview', '总览')} actions={<NewButtons />}>
      <PendingWork everyMs={everyMs} />
      <Card title={t('Live now', '正在进行')}>
        <Loaded read={fresh}>
          {(campaigns) => (
            <Table
              rows={campaigns.filter(hasBegun)}
              empty={t(
                'Nothing is running. A campaign appears here when it starts.',
                '当前没有进行中的活动。活动开始后将显示在这里。',
              )}
              columns={campaignColumns([t('Ends', '结束'), ({ endsAt }) => <Moment at={endsAt} />, 'time'])}
            />
          )}
        </Loaded>
      </Card>
      <Card title={t('Next', '即将开始')}>
        <Loaded read={older.data ? fresh : older}>
          {(campaigns) => (
            <Table
              rows={soonest(campaigns, older.data ?? [])}
              empty={t(
                'Nothing is scheduled. Create a campaign with a button above.',
                '没有待开始的活动，可点击上方按钮创建。',
              )}
              columns={campaignColumns([t('Starts', '开始'), ({ startsAt }) => <Moment at={startsAt} />, 'time'])}
            />
          )}
        </Loaded>
      </Card>
      <Processes />
    </Page>
  );
}
