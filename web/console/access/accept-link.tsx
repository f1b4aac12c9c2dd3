import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { LinkOffer } from '../../../src/protocol/access.js';
import { type Text, t } from '../../shared/language.js';
import { codeOf, onrush, useRead } from '../api.js';
import { useDraft } from '../ui/draft.js';
import { Field } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { Page } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { NewPasswordFields, readNewPassword } from './password-fields.js';

const deadLink: Text = [
  'This link has been used or has expired. Ask for a new one.',
  '此链接已使用或已过期，请重新获取。',
];

function Acceptance({ token, offer: { name } }: { token: string; offer: LinkOffer }): JSX.Element {
  return (
    <Page
      title={name === null ? t('Create the owner’s account', '创建所有者账号') : t('Set your password', '设置密码')}
    >
      <Form
        draft={useDraft({ name: name ?? '' })}
        submit={t('Save and log in', '保存并登录')}
        read={(read) => ({ token, name: read.text('name'), password: readNewPassword(read, 'password') })}
        send={(input) => onrush.acceptLink(input)}
        onDone={() => location.replace('./')}
        refusals={{ not_found: deadLink }}
      >
        <Field name="name" label={t('Name', '用户名')} readOnly={name !== null} autoComplete="username" />
        <NewPasswordFields name="password" />
      </Form>
    </Page>
  );
}

/** The page that a one-time link opens. */
export function AcceptLink(): JSX.Element {
  const token = location.hash.slice(1);
  const offer = useRead(['link'], () => onrush.readLink({ token }), 'once');
  // A new link pasted into the same tab differs only in its fragment, which loads nothing.
  useEffect(() => addEventListener('hashchange', () => location.reload()), []);
  if (codeOf(offer.error) !== 'not_found')
    return <Loaded read={offer}>{(data) => <Acceptance token={token} offer={data} />}</Loaded>;
  return (
    <Page title={t('This link no longer works', '链接已失效')}>
      <p role="alert">{t(...deadLink)}</p>
      <a href="./">{t('Go to the console', '前往控制台')}</a>
    </Page>
  );
}
