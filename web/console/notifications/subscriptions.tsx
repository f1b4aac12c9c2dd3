import type { JSX } from 'preact';
import type { Subscription } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { Action } from '../ui/action.js';
import { Badge, Card } from '../ui/layout.js';
import { List } from '../ui/table.js';
import type { States } from '../words/states.js';
import { EditSubscription, NewSubscription, showSecret } from './subscription-form.js';

const pauses: States<'true' | 'false'> = { true: ['Paused', '已暂停', 'warn'], false: ['Sending', '推送中', 'good'] };

export const showReplayed = ({ replayed }: { replayed: number }): JSX.Element => (
  <p>{t(`Sent again: ${count(replayed)}`, `已重新发送：${count(replayed)} 条`)}</p>
);

const targetOf = (subscription: Subscription): JSX.Element => (
  <>
    {subscription.transport === 'webhook' ? subscription.url : `RabbitMQ · ${subscription.exchange}`}
    <small class="faint">{[subscription.description, subscription.id].filter(Boolean).join(' · ')}</small>
  </>
);

function actionsOn(subscription: Subscription): JSX.Element {
  const { id, paused, transport } = subscription;
  return (
    <>
      <EditSubscription subscription={subscription} />
      <Action
        key={paused}
        label={paused ? t('Resume', '恢复') : t('Pause', '暂停')}
        send={() => onrush.editSubscription(id, { paused: !paused })}
      >
        <p>{t('While it is paused, events wait for it. None is lost.', '暂停期间事件会保留，不会丢失。')}</p>
      </Action>
      <Action label={t('Replay', '重投')} send={() => onrush.replayDeliveries(id)} result={showReplayed}>
        <p>{t('Sends every failed delivery of this subscription again.', '重新投递该订阅所有失败的事件。')}</p>
      </Action>
      {transport === 'webhook' && (
        <Action label={t('New secret', '轮换密钥')} send={() => onrush.rotateSecret(id)} result={showSecret}>
          <p>{t('For a day, calls are signed with the old secret too.', '一天内，推送仍会同时带有旧密钥的签名。')}</p>
        </Action>
      )}
      <Action label={t('Delete', '删除')} style="danger" send={() => onrush.deleteSubscription(id)}>
        <p>
          {t(
            'The receiver gets no more events, not even those that wait for it.',
            '接收方将不再收到事件，包括尚未投递的。',
          )}
        </p>
      </Action>
    </>
  );
}

export const Subscriptions = (): JSX.Element => (
  <Card title={t('Subscriptions', '订阅')} actions={<NewSubscription />}>
    <List
      name={['subscriptions']}
      read={(page) => onrush.listSubscriptions(page)}
      empty={t(
        'None yet. Add one, so that the shop hears of orders and refunds.',
        '还没有订阅。添加后商城即可收到订单和退款通知。',
      )}
      columns={[
        [t('To', '接收方'), targetOf],
        [t('State', '状态'), ({ paused }) => <Badge of={pauses} state={`${paused}`} />],
        [t('Waiting', '积压'), ({ backlog }) => count(backlog), 'number'],
        [t('Actions', '操作'), actionsOn, 'actions'],
      ]}
    />
  </Card>
);
