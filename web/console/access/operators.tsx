import type { JSX } from 'preact';
import type { LinkView, OperatorRole, OperatorView } from '../../../src/protocol/access.js';
import { type Text, t } from '../../shared/language.js';
import { serverUrl } from '../../shared/server-url.js';
import { onrush } from '../api.js';
import { dateAndTime } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { Field, Select } from '../ui/fields.js';
import { Badge, Card, Copyable, Page } from '../ui/layout.js';
import { orGoneAlready } from '../ui/repeats.js';
import { List } from '../ui/table.js';
import type { States } from '../words/states.js';
import { roles } from './roles.js';

const standings: States<'true' | 'false'> = {
  true: ['Active', '已启用', 'good'],
  false: ['Invited', '待接受', 'warn'],
};

const refusals: { wrong_state: Text } = {
  wrong_state: ['This is the last owner. Make another owner first.', '这是最后一位所有者，请先指定另一位。'],
};

const RoleField = (): JSX.Element => (
  <Select
    name="role"
    label={t('Role', '角色')}
    of={roles}
    hint={t(
      'A viewer reads. An editor also runs campaigns. An owner also manages keys, subscriptions and operators.',
      '查看者只能查看；编辑者还可管理活动；所有者还可管理密钥、订阅和成员。',
    )}
  />
);

const showLink = ({ path, expiresAt }: LinkView): JSX.Element => (
  <Copyable
    name={t(
      `Send them this link. It works once, until ${dateAndTime(expiresAt)}.`,
      `请把此链接发给对方。仅可使用一次，${dateAndTime(expiresAt)} 前有效。`,
    )}
    text={serverUrl + path.slice(1)}
  />
);

const Invite = (): JSX.Element => (
  <Action
    label={t('Invite', '邀请成员')}
    title={t('Invite an operator', '邀请成员')}
    style="main"
    initial={{ role: 'viewer' }}
    read={(read) => ({ name: read.text('name'), role: read.text('role') as OperatorRole })}
    send={(operator) => onrush.inviteOperator(operator)}
    refusals={{
      already_exists: [
        'An operator has this name already. To invite them again, press New link in their row.',
        '该用户名已存在。如需重新邀请，请在该成员所在行点击“重置链接”。',
      ],
    }}
    outcome={({ link }) => showLink(link)}
  >
    <Field name="name" label={t('Name', '用户名')} />
    <RoleField />
  </Action>
);

const roleNow = ({ name, role }: OperatorView): string =>
  t(`${name} has the role ${roles[role][0]}.`, `${name} 的角色为${roles[role][1]}。`);

const actionsOn = ({ id, name, role }: OperatorView): JSX.Element => (
  <>
    <Action
      label={t('Change role', '更改角色')}
      title={t(`Change the role of ${name}`, `更改 ${name} 的角色`)}
      initial={{ role }}
      read={(read) => ({ role: read.text('role') as OperatorRole })}
      send={(edit) => onrush.editOperator(id, edit)}
      outcome={roleNow}
      already={roleNow}
      refusals={refusals}
    >
      <RoleField />
    </Action>
    <Action
      label={t('New link', '重置链接')}
      title={t(`Make a new link for ${name}?`, `为 ${name} 生成新链接？`)}
      send={() => onrush.createLink(id)}
      outcome={showLink}
    >
      <p>{t(`Makes a one-time link with which ${name} sets a password.`, `生成一次性链接，供 ${name} 设置密码。`)}</p>
    </Action>
    <Action
      label={t('Remove', '移除')}
      title={t(`Remove ${name}?`, `移除 ${name}？`)}
      style="danger"
      send={() => onrush.removeOperator(id).then(orGoneAlready)}
      outcome={() => t(`${name} is removed.`, `已移除 ${name}。`)}
      refusals={refusals}
    >
      <p>{t(`${name} is logged out, and cannot log in again.`, `${name} 将被退出登录，且无法再次登录。`)}</p>
    </Action>
  </>
);

export const Operators = (): JSX.Element => (
  <Page
    title={t('Operators', '成员')}
    about={t('Who may use this console.', '可以使用本控制台的人员。')}
    actions={<Invite />}
  >
    <Card>
      <List
        name={['operators']}
        read={(page) => onrush.listOperators(page)}
        empty={t('Nobody yet. Invite someone.', '还没有成员，请先邀请。')}
        columns={[
          [t('Name', '用户名'), ({ name }) => name],
          [t('Role', '角色'), ({ role }) => t(...roles[role])],
          [t('State', '状态'), ({ active }) => <Badge key="state" of={standings} state={`${active}`} />],
          [t('Created', '创建时间'), ({ createdAt }) => dateAndTime(createdAt), 'time'],
          [t('Actions', '操作'), actionsOn, 'actions'],
        ]}
      />
    </Card>
  </Page>
);
