import type { JSX } from 'preact';
import type { Delivery } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { useIsAtLeast } from '../access/roles.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { useFilter } from '../ui/filter.js';
import { Badge, Card, Page } from '../ui/layout.js';
import { List } from '../ui/table.js';
import { deliveryStates } from '../words/states.js';
import { Subscriptions } from './subscriptions.js';

const eventOf = ({ eventType, subscriptionId }: Delivery): JSX.Element => (
  <>
    {eventType}
    <small class="faint">{subscriptionId}</small>
  </>
);

const faultOf = ({ error, answer }: Delivery): JSX.Element =>
  answer ? (
    <details>
      <summary>{error}</summary>
      <pre>{answer}</pre>
    </details>
  ) : (
    <span>{error}</span>
  );

const replay = ({ id }: Delivery): JSX.Element => (
  <Action label={t('Replay', '重投')} send={() => onrush.replayDelivery(id)}>
    <p>{t('Sends this event again now.', '立即重新投递该事件。')}</p>
  </Action>
);

function FailedDeliveries(): JSX.Element {
  const [state, stateFilter] = useFilter('state', t('State', '状态'), deliveryStates);
  return (
    <Card
      title={t('Failed deliveries', '投递失败')}
      about={t(
        'Each is tried again for three days, and leaves this list once it is taken.',
        '每条会自动重试三天，成功后从列表中消失。',
      )}
      actions={stateFilter}
    >
      <List
        name={['deliveries', state]}
        read={(page) => onrush.listDeliveries({ ...page, state })}
        empty={t('None. There is nothing to do here.', '没有失败的投递，无需处理。')}
        columns={[
          [t('Event', '事件'), eventOf],
          [t('State', '状态'), (delivery) => <Badge of={deliveryStates} state={delivery.state} />],
          [t('Tries', '次数'), ({ attempts }) => count(attempts), 'number'],
          [t('What went wrong', '失败原因'), faultOf],
          [t('Last try', '上次尝试'), ({ lastAttemptAt }) => dateAndTime(lastAttemptAt), 'time'],
          [t('Actions', '操作'), replay, 'actions'],
        ]}
      />
    </Card>
  );
}

export function Notifications(): JSX.Element {
  return (
    <Page
      title={t('Notifications', '通知')}
      about={t('How the shop hears of what happens here.', '商城通过这些渠道接收事件。')}
    >
      {useIsAtLeast('owner') && <Subscriptions />}
      <FailedDeliveries />
    </Page>
  );
}
