import type { JSX } from 'preact';
import type { Delivery } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { useFilter } from '../ui/filter.js';
import { Badge, Card } from '../ui/layout.js';
import { BuyerLink, IdLink } from '../ui/links.js';
import { type Column, List, Table } from '../ui/table.js';
import { deliveryStandings, deliveryStates } from '../words/states.js';
import { eventTypes } from './event-types.js';
import { faultOf } from './faults.js';
import { ReplayOne } from './replay.js';

const eventOf = ({ eventType, subscriptionId }: Delivery): JSX.Element => (
  <>
    {t(...eventTypes[eventType])}
    <small class="faint">{t(`To ${subscriptionId}`, `订阅 ${subscriptionId}`)}</small>
  </>
);

const stateOf = ({ state, paused, attempts }: Delivery): JSX.Element => (
  <>
    <Badge of={deliveryStandings} state={paused && state === 'retrying' ? 'paused' : state} />
    <small class="faint unbroken">{t(`Tries: ${count(attempts)}`, `已尝试 ${count(attempts)} 次`)}</small>
  </>
);

/** The server's own words and the receiver's answer are for whoever mends the receiver. */
function whatWentWrong(delivery: Delivery): JSX.Element | string {
  const fault = faultOf(delivery);
  const details = [delivery.status === null && delivery.error !== fault && delivery.error, delivery.answer].filter(
    Boolean,
  );
  return details.length === 0 ? (
    fault
  ) : (
    <details>
      <summary>{fault}</summary>
      <pre>{details.join('\n')}</pre>
    </details>
  );
}

const columns = (): Column<Delivery>[] => [
  [t('Event', '事件'), eventOf],
  [t('Order', '订单号'), ({ orderId }) => <IdLink to="orders" id={orderId} />],
  [t('Buyer', '买家'), ({ buyerId }) => <BuyerLink id={buyerId} />],
  [t('State', '状态'), stateOf],
  [t('What went wrong', '失败原因'), whatWentWrong],
  [t('Last try', '上次尝试'), ({ lastAttemptAt }) => dateAndTime(lastAttemptAt), 'time'],
  [t('Actions', '操作'), (delivery) => <ReplayOne delivery={delivery} />, 'actions'],
];

export const OrderDeliveries = ({ rows }: { rows: Delivery[] }): JSX.Element => (
  <Card title={t('Failed deliveries', '投递失败')}>
    <Table
      rows={rows}
      columns={columns()}
      empty={t(
        'None. If the shop has still not heard, its subscription may be paused, behind, or for other events.',
        '没有失败的投递。如果商城仍未收到，可能是订阅已暂停、有积压，或未订阅该事件。',
      )}
    />
  </Card>
);

export function FailedDeliveries(): JSX.Element {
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
        empty={
          state
            ? t('No delivery is in this state.', '没有该状态的投递。')
            : t('There are no failed deliveries.', '没有失败的投递。')
        }
        columns={columns()}
      />
    </Card>
  );
}
