import type { JSX } from 'preact';
import type { Client, Subscription } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { Action } from '../ui/action.js';
import { readChanges } from '../ui/conflict.js';
import { useOpenDraft } from '../ui/draft.js';
import { Checks, Field, NumberField, Select } from '../ui/fields.js';
import { Copyable } from '../ui/layout.js';
import type { Reader, Values } from '../ui/reader.js';
import { asOwn } from '../ui/repeats.js';
import { eventTypes } from './event-types.js';

type New = Parameters<Client['createSubscription']>[0];
type Edit = Parameters<Client['editSubscription']>[1];

const orNull = <Entry,>(list: Entry[]): Entry[] | null => (list.length > 0 ? list : null);

function readEdit(read: Reader): Edit {
  const common = {
    description: read.optional('description', read.text),
    types: orNull(read.ticked('types', eventTypes)),
    campaignIds: orNull(read.list('campaignIds')),
  };
  if (read.values.transport === 'amqp') return common;
  return { ...common, url: read.text('url'), batchSize: read.optional('batchSize', read.integer) };
}

function readNew(read: Reader): New {
  const transport = read.text('transport');
  const exchange = transport === 'amqp' && {
    exchange: read.text('exchange'),
    exchangeType: read.text('exchangeType'),
    delaySeconds: read.optional('delaySeconds', read.integer) ?? 0,
  };
  return { transport, ...readEdit(read), ...exchange } as New;
}

const valuesOf = (subscription: Subscription): Values => ({
  transport: subscription.transport,
  description: subscription.description ?? '',
  campaignIds: subscription.campaignIds?.join(', ') ?? '',
  ...Object.fromEntries(subscription.types?.map((type) => [`types.${type}`, 'on']) ?? []),
  ...(subscription.transport === 'webhook' && {
    url: subscription.url,
    batchSize: String(subscription.batchSize ?? ''),
  }),
});

function Fields({ isNew }: { isNew?: boolean }): JSX.Element {
  const isWebhook = useOpenDraft().values.transport === 'webhook';
  return (
    <>
      <div class="grid">
        {isNew && <Select name="transport" label={t('By', '方式')} of={{ webhook: 'Webhook', amqp: 'RabbitMQ' }} />}
        <Field name="description" label={t('Description', '描述')} />
        {isWebhook && <Field name="url" label={t('URL', '接收地址')} placeholder="https://" />}
        {isWebhook && (
          <NumberField
            name="batchSize"
            label={t('Events in one call', '每次推送的事件数')}
            placeholder={t('One at a time', '逐条推送')}
          />
        )}
        {!isWebhook && isNew && (
          <>
            <Field name="exchange" label={t('Exchange', '交换机')} />
            <Select
              name="exchangeType"
              label={t('Its type', '交换机类型')}
              of={{ topic: 'topic', direct: 'direct', fanout: 'fanout', headers: 'headers' }}
            />
            <NumberField name="delaySeconds" label={t('Delay in seconds', '延迟（秒）')} placeholder="0" />
          </>
        )}
        <Field
          name="campaignIds"
          label={t('Campaign ids, with commas', '活动编号（逗号分隔）')}
          placeholder={t('All', '全部')}
        />
      </div>
      <div class="in-columns">
        <Checks name="types" label={t('Events (all, if none is ticked)', '事件（不勾选即全部）')} of={eventTypes} />
      </div>
    </>
  );
}

export const showSecret = (subscription: Subscription): JSX.Element =>
  subscription.transport === 'webhook' ? (
    <Copyable
      name={t(
        'Copy the signing secret to the receiver now. It is not shown again.',
        '请立即把签名密钥配置到接收方，之后不再显示。',
      )}
      text={subscription.secret ?? ''}
    />
  ) : (
    <p>{t('Events go to the exchange from now on.', '此后的事件将发送到该交换机。')}</p>
  );

export const NewSubscription = (): JSX.Element => (
  <Action
    label={t('New subscription', '新建订阅')}
    title={t('New subscription', '新建订阅')}
    submit={t('Create', '创建')}
    style="main"
    look="wide"
    initial={{ transport: 'webhook', exchangeType: 'topic' }}
    read={readNew}
    send={(subscription, idempotencyKey) => onrush.createSubscription(subscription, { idempotencyKey }).then(asOwn)}
    outcome={showSecret}
  >
    <Fields isNew />
  </Action>
);

export const EditSubscription = ({ subscription, name }: { subscription: Subscription; name: string }): JSX.Element => (
  <Action
    label={t('Edit', '修改')}
    title={t(`Edit the subscription of ${name}`, `修改订阅：${name}`)}
    submit={t('Save', '保存')}
    look="wide"
    initial={valuesOf(subscription)}
    read={(read, opened) => readChanges(read, opened, readEdit)}
    send={(edit) => onrush.editSubscription(subscription.id, edit)}
    outcome={() => t(`The subscription of ${name} is changed.`, `已修改订阅：${name}。`)}
  >
    <Fields />
  </Action>
);
