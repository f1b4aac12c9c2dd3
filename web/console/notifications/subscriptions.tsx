import type { JSX } from 'preact';
import type { Subscription } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { Action } from '../ui/action.js';
import { Card } from '../ui/layout.js';
import { Moment } from '../ui/moment.js';
import { orGoneAlready } from '../ui/repeats.js';
import { List } from '../ui/table.js';
import { Health } from './health.js';
import { ReplayAll } from './replay.js';
import { EditSubscription, NewSubscription, showSecret } from './subscription-form.js';

const addressOf = (subscription: Subscription): string =>
  subscription.transport === 'webhook' ? subscription.url : `RabbitMQ · ${subscription.exchange}`;

const targetOf = (subscription: Subscription): JSX.Element => (
  <>
    {addressOf(subscription)}
    <small class="faint">{[subscription.description, subscription.id].filter(Boolean).join(' · ')}</small>
  </>
);

const pausing = (name: string, { paused }: Subscription): string =>
  paused
    ? t(`Sending to ${name} is paused.`, `已暂停向 ${name} 推送。`)
    : t(`Sending to ${name} is resumed.`, `已恢复向 ${name} 推送。`);

function actionsOn(subscription: Subscription): JSX.Element {
  const { id, paused, transport } = subscription;
  const name = subscription.description || addressOf(subscription);
  return (
    <>
      <EditSubscription {...{ subscription, name }} />
      <Action
        key={paused}
        label={paused ? t('Resume', '恢复') : t('Pause', '暂停')}
        title={
          paused
            ? t(`Resume sending to ${name}?`, `恢复向 ${name} 推送？`)
            : t(`Pause sending to ${name}?`, `暂停向 ${name} 推送？`)
        }
        send={() => onrush.editSubscription(id, { paused: !paused })}
        outcome={(after) => pausing(name, after)}
        already={(after) => pausing(name, after)}
      >
        <p>
          {paused
            ? t('The events that have waited are sent first.', '暂停期间积压的事件会先发送。')
            : t('While it is paused, events wait for it. None is lost.', '暂停期间事件会保留，不会丢失。')}
        </p>
      </Action>
      <ReplayAll {...{ id, name, paused }} />
      {transport === 'webhook' && (
        <Action
          label={t('New secret', '轮换密钥')}
          title={t(`Make a new secret for ${name}?`, `为 ${name} 轮换签名密钥？`)}
          send={() => onrush.rotateSecret(id)}
          outcome={showSecret}
        >
          <p>{t('For a day, calls are signed with the old secret too.', '一天内，推送仍会同时带有旧密钥的签名。')}</p>
        </Action>
      )}
      <Action
        label={t('Delete', '删除')}
        title={t(`Delete the subscription of ${name}?`, `删除订阅：${name}？`)}
        style="danger"
        send={() => onrush.deleteSubscription(id).then(orGoneAlready)}
        outcome={() => t(`The subscription of ${name} is deleted.`, `已删除订阅：${name}。`)}
      >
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

const lastSuccessOf = ({ health }: Subscription): JSX.Element | string =>
  health?.lastSuccessAt ? <Moment at={health.lastSuccessAt} /> : t('None on record', '暂无记录');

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
        [t('State', '状态'), (subscription) => <Health key="health" of={subscription} />],
        [t('Last success', '上次成功'), lastSuccessOf, 'time'],
        [t('Waiting', '积压'), ({ backlog }) => count(backlog), 'number'],
        [t('Actions', '操作'), actionsOn, 'actions'],
      ]}
    />
  </Card>
);
