import type { JSX } from 'preact';
import { type Campaign, type Page as Listed, type Result, unwrap } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { addressOf } from '../address.js';
import { onrush, useRead } from '../api.js';
import { campaignColumns, NewButtons } from '../campaigns/campaigns.js';
import { Card, Figure, Page } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { Moment } from '../ui/moment.js';
import { Table } from '../ui/table.js';
import { Processes } from './health.js';

const everyMs = 10_000;

type Query = Parameters<typeof onrush.listCampaigns>[0];

async function readCampaigns(queries: Query[]): Promise<Result<Campaign[]>> {
  const pages = await Promise.all(queries.map((query) => onrush.listCampaigns(query).then(unwrap)));
  return { ok: true, data: pages.flatMap(({ data }) => data) };
}

/** Each kind is asked for apart, or else the buyers' own packets would crowd out the sales. */
const running: Query[] = [
  { status: 'live', kind: 'flash_sale', order: 'newest', limit: 10 },
  { status: 'live', kind: 'group_buy', order: 'newest', limit: 10 },
  { status: 'live', kind: 'red_packet', order: 'newest', limit: 5 },
  { status: 'paused', order: 'newest', limit: 10 },
];

const soonest = (campaigns: Campaign[]): Campaign[] =>
  [...campaigns].sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt)).slice(0, 5);

function Chores(): JSX.Element {
  async function read(): Promise<
    Result<{ refunds: Listed<unknown>; deliveries: Listed<unknown>; deadLetters?: number; isOn: boolean }>
  > {
    const [refunds, deliveries, { claimsEnabled }, deadLetters] = await Promise.all([
      onrush.listRefunds({ state: 'due' }).then(unwrap),
      onrush.listDeliveries().then(unwrap),
      onrush.getSettings().then(unwrap),
      onrush.listDeadLetters({ limit: 1 }),
    ]);
    // A broker that is down must not take the other figures with it.
    return {
      ok: true,
      data: {
        refunds,
        deliveries,
        isOn: claimsEnabled,
        deadLetters: deadLetters.ok ? deadLetters.data.total : undefined,
      },
    };
  }
  const sizeOf = ({ data, next }: Listed<unknown>) => ({
    value: count(data.length) + (next ? '+' : ''),
    alarm: data.length > 0,
  });
  return (
    <Loaded read={useRead(['chores'], read, everyMs)}>
      {({ refunds, deliveries, deadLetters, isOn }) => (
        <div class="figures">
          <Figure
            name={t('Claims', '抢购总开关')}
            value={isOn ? t('On', '已开启') : t('Switched off', '已关闭')}
            alarm={!isOn}
            href={addressOf('settings')}
          />
          <Figure name={t('Refunds due', '待退款')} {...sizeOf(refunds)} href={addressOf('refunds')} />
          <Figure name={t('Failed deliveries', '投递失败')} {...sizeOf(deliveries)} href={addressOf('notifications')} />
          <Figure
            name={t('Dead letters', '死信')}
            value={deadLetters === undefined ? '?' : count(deadLetters)}
            alarm={deadLetters !== 0}
            href={addressOf('health')}
          />
        </div>
      )}
    </Loaded>
  );
}

export function Overview(): JSX.Element {
  const live = useRead(['running'], () => readCampaigns(running), everyMs / 2);
  const next = useRead(['scheduled'], () => readCampaigns([{ status: 'scheduled', limit: 1000 }]), everyMs);
  return (
    <Page title={t('Overview', '总览')} actions={<NewButtons />}>
      <Chores />
      <Card title={t('Live now', '正在进行')}>
        <Loaded read={live}>
          {(campaigns) => (
            <Table
              rows={campaigns}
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
        <Loaded read={next}>
          {(campaigns) => (
            <Table
              rows={soonest(campaigns)}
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
