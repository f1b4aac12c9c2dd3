import type { JSX } from 'preact';
import type { KeyView, Scope } from '../../../src/protocol/access.js';
import { type Text, t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { Checks, Field } from '../ui/fields.js';
import { Card, Copyable, Page } from '../ui/layout.js';
import { asOwn, orGoneAlready } from '../ui/repeats.js';
import { List } from '../ui/table.js';

const scopes: Record<Scope, Text> = {
  metrics: ['metrics: read the metrics', 'metrics：读取监控指标'],
  read: ['read: read campaigns, orders and events', 'read：读取活动、订单和事件'],
  orders: ['orders: also claim, pay, cancel and refund', 'orders：还可下单、支付、取消和退款'],
  admin: ['admin: everything', 'admin：全部权限'],
};

const NewKey = (): JSX.Element => (
  <Action
    label={t('New key', '新建密钥')}
    title={t('New key', '新建密钥')}
    style="main"
    submit={t('Create', '创建')}
    read={(read) => ({ name: read.text('name'), scopes: read.ticked('scopes', scopes) })}
    send={(key, idempotencyKey) => onrush.createKey(key, { idempotencyKey }).then(asOwn)}
    outcome={({ secret }) => (
      <Copyable name={t('Copy the key now. It is not shown again.', '请立即复制密钥，之后不再显示。')} text={secret} />
    )}
  >
    <Field name="name" label={t('Name', '名称')} hint={t('The system that will use it.', '使用该密钥的系统。')} />
    <Checks name="scopes" label={t('Scopes', '权限范围')} of={scopes} />
  </Action>
);

const revoke = ({ id, name }: KeyView): JSX.Element => (
  <Action
    label={t('Revoke', '吊销')}
    title={t(`Revoke the key “${name}”?`, `吊销密钥“${name}”？`)}
    style="danger"
    send={() => onrush.revokeKey(id).then(orGoneAlready)}
    outcome={() => t(`The key “${name}” is revoked.`, `密钥“${name}”已吊销。`)}
  >
    <p>{t(`“${name}” stops working within a second, for good.`, `“${name}”将在一秒内永久失效。`)}</p>
  </Action>
);

export const Keys = (): JSX.Element => (
  <Page
    title={t('API keys', 'API 密钥')}
    about={t('What the shop’s own systems call Onrush with.', '供商城的各个系统调用 Onrush。')}
    actions={<NewKey />}
  >
    <Card>
      <List
        name={['keys']}
        read={(page) => onrush.listKeys(page)}
        empty={t(
          'Only the key of the configuration exists. Give each system a key with no more than it needs.',
          '目前只有配置中的主密钥。建议为每个系统创建仅含所需权限的密钥。',
        )}
        columns={[
          [t('Name', '名称'), ({ name }) => name],
          [t('Scopes', '权限范围'), (key) => key.scopes.join(', '), 'code'],
          [t('Created', '创建时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
          [t('Actions', '操作'), revoke, 'actions'],
        ]}
      />
    </Card>
  </Page>
);
