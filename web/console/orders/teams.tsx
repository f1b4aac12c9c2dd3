import type { JSX } from 'preact';
import type { Team } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { onrush, useRead } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { useFilter } from '../ui/filter.js';
import { Badge, Card, Facts, Page } from '../ui/layout.js';
import { BuyerLink, IdLink } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { type Column, List, Table } from '../ui/table.js';
import { teamStates } from '../words/states.js';
import { orderColumns } from './order-list.js';

const seatsOf = ({ paid, held, size }: Team): string =>
  t(`${paid} of ${size} paid`, `已付 ${paid} / ${size}`) + (held > 0 ? t(`, ${held} to pay`, `，待付 ${held}`) : '');

const facts = (): Column<Team>[] => [
  [t('State', '状态'), ({ state }) => <Badge of={teamStates} state={state} />],
  [t('Campaign', '活动'), ({ campaignId }) => <IdLink to="campaigns" id={campaignId} />],
  [t('Leader', '团长'), ({ leaderId }) => <BuyerLink id={leaderId} />],
  [t('Seats', '人数'), seatsOf],
  [t('Deadline', '截止时间'), ({ expiresAt }) => dateAndTime(expiresAt), 'time'],
];

export const teamColumns = (): Column<Team>[] => [
  [t('Team', '团编号'), ({ id }) => <IdLink to="teams" id={id} />],
  ...facts(),
];

export function TeamList({ campaignId }: { campaignId?: string }): JSX.Element {
  const [state, stateFilter] = useFilter('state', t('State', '状态'), teamStates);
  return (
    <Card>
      {stateFilter}
      <List
        name={['teams', campaignId, state]}
        read={(page) => onrush.listTeams({ ...page, campaignId, state })}
        empty={t(
          'No such teams. One opens when a buyer claims in a group buy.',
          '暂无拼团记录。买家在拼团活动中开团后将显示在这里。',
        )}
        columns={teamColumns()}
      />
    </Card>
  );
}

export const Teams = (): JSX.Element => (
  <Page title={t('Teams', '拼团')}>
    <TeamList />
  </Page>
);

export function TeamPage({ id }: { id: string }): JSX.Element {
  return (
    <Page title={t('Team', '拼团详情')} about={<code>{id}</code>}>
      <Loaded read={useRead(['team', id], () => onrush.getTeam(id))}>
        {(team) => (
          <>
            <Card>
              <Facts of={facts().map(([name, cell]) => [name, cell(team)])} />
            </Card>
            <Card title={t('Everyone who has had a seat', '全部参团订单')}>
              <Table rows={team.orders ?? []} columns={orderColumns()} empty="" />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
