import type { JSX } from 'preact';
import type { OperatorView } from '../../../src/protocol/access.js';
import { t } from '../../shared/language.js';
import { onrush } from '../api.js';
import { chooseTimeZone, timeZone, timeZones } from '../time-zones.js';
import { Action } from '../ui/action.js';
import { Field } from '../ui/fields.js';
import { Card, Facts, Page } from '../ui/layout.js';
import { NewPasswordFields, readNewPassword } from './password-fields.js';
import { roles } from './roles.js';

export function Account({ operator, redraw }: { operator: OperatorView; redraw(): void }): JSX.Element {
  const actions = (
    <>
      <Action
        label={t('Change password', '修改密码')}
        title={t(`Change the password of ${operator.name}`, `修改 ${operator.name} 的密码`)}
        needs="viewer"
        read={(read) => ({ password: read.exact('password'), newPassword: readNewPassword(read, 'newPassword') })}
        send={(input) => onrush.changePassword(input)}
        outcome={() =>
          t('Your password is changed, and your other sessions have ended.', '密码已修改，其他设备上的登录已失效。')
        }
      >
        <Field
          name="password"
          label={t('Present password', '当前密码')}
          type="password"
          autoComplete="current-password"
        />
        <NewPasswordFields name="newPassword" />
      </Action>
      <Action
        label={t('Log out', '退出登录')}
        title={t(`Log ${operator.name} out?`, `退出 ${operator.name} 的登录？`)}
        needs="viewer"
        send={() => onrush.logOut()}
        outcome={() => t('You are logged out.', '已退出登录。')}
        onDone={() => location.replace('./')}
      >
        <p>{t('This ends the session in this browser.', '将退出此浏览器中的登录。')}</p>
      </Action>
    </>
  );
  function onZone({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    chooseTimeZone(currentTarget.value);
    redraw();
  }
  return (
    <Page title={t('Your account', '我的账号')} actions={actions}>
      <Card>
        <Facts
          of={[
            [t('Name', '用户名'), operator.name],
            [t('Role', '角色'), t(...roles[operator.role])],
          ]}
        />
      </Card>
      <Card
        title={t('Time zone', '时区')}
        about={t('This browser shows and exports every time in it.', '此浏览器显示和导出的时间均使用该时区。')}
      >
        <div class="grid pairs">
          <select aria-label={t('Time zone', '时区')} value={timeZone()} onChange={onZone}>
            {timeZones().map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </select>
        </div>
      </Card>
    </Page>
  );
}
