import type { JSX } from 'preact';
import { t } from '../../shared/language.js';
import { Field } from '../ui/fields.js';
import type { Reader } from '../ui/reader.js';

export function NewPasswordFields({ name }: { name: string }): JSX.Element {
  const secret = { type: 'password', autoComplete: 'new-password' } as const;
  return (
    <>
      <Field
        name={name}
        label={t('New password', '新密码')}
        hint={t('12 characters or more.', '至少 12 个字符。')}
        {...secret}
      />
      <Field name="again" label={t('Repeat the password', '再次输入密码')} {...secret} />
    </>
  );
}

export function readNewPassword(read: Reader, name: string): string {
  const password = read.exact(name);
  if (password === read.exact('again')) return password;
  return read.refuse('again', ['The two passwords differ.', '两次输入的密码不一致。'], '');
}
