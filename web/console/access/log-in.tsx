import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { unwrap } from '../../../src/client/browser.js';
import type { OperatorView, SessionView } from '../../../src/protocol/access.js';
import { t } from '../../shared/language.js';
import { LanguageButton } from '../../shared/language-button.js';
import { onrush, reads, sessionKey } from '../api.js';
import { Brand } from '../ui/brand.js';
import { Dialog } from '../ui/dialog.js';
import { keepDraftsOf, useDraft } from '../ui/draft.js';
import { Field } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { Page } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';

/** The frame of what is shown to someone who is not logged in. */
export function LoggedOutFrame({ redraw, children }: { redraw(): void; children: ComponentChildren }): JSX.Element {
  return (
    <main class="logged-out">
      <div class="head">
        <Brand />
        <LanguageButton onSwitch={redraw} />
      </div>
      <div class="card">{children}</div>
    </main>
  );
}

function LogInForm({ name = '' }: { name?: string }): JSX.Element {
  return (
    <Form
      draft={useDraft({ name })}
      submit={t('Log in', '登录')}
      read={(read) => ({ name: read.text('name'), password: read.exact('password') })}
      send={(input) => onrush.logIn(input, { retries: 0 })}
      onDone={(session) => reads.setQueryData(sessionKey, session)}
      refusals={{ unauthorized: ['The name or the password is wrong.', '用户名或密码不正确。'] }}
    >
      <Field name="name" label={t('Name', '用户名')} autoComplete="username" />
      <Field name="password" label={t('Password', '密码')} type="password" autoComplete="current-password" />
    </Form>
  );
}

const Advice = (): JSX.Element => (
  <>
    <small class="faint">
      {t(
        'Lost your password? Ask an owner for a new link. Or run this on the server, with your name: ',
        '忘记密码？请向所有者索取重置链接，或在服务器上运行（NAME 为您的用户名）：',
      )}
      <code class="unbroken">onrush operators link NAME</code>
    </small>
    <small class="faint">
      {t('No owner yet? This prints a link that makes the first: ', '还没有所有者？运行此命令获取创建链接：')}
      <code class="unbroken">onrush operators link</code>
    </small>
  </>
);

async function readSession(): Promise<SessionView | null> {
  const answer = await onrush.getSession();
  return !answer.ok && answer.code === 'unauthorized' ? null : unwrap(answer);
}

interface Props {
  redraw(): void;
  children(operator: OperatorView): ComponentChildren;
}

/** When a session ends, the page stays behind the log-in, so that a half-filled form is not lost. */
export function LoggedIn({ redraw, children }: Props): JSX.Element {
  const session = useQuery({ queryKey: sessionKey, queryFn: readSession, refetchInterval: 15_000 });
  const last = useRef<OperatorView>();
  const operator = session.data?.operator;
  if (operator && (operator.id !== last.current?.id || operator.role !== last.current.role)) {
    // What was read for another operator, or in another role, may not be theirs to see.
    reads.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionKey[0] });
    keepDraftsOf(operator.id);
  }
  last.current = operator ?? last.current;
  if (last.current)
    return (
      <>
        {children(last.current)}
        {!session.data && (
          <Dialog
            title={t('Your session has ended', '登录已失效')}
            look="covering"
            onClose={() => reads.getQueryData(sessionKey) || location.reload()}
          >
            <LogInForm name={last.current.name} />
          </Dialog>
        )}
      </>
    );
  return (
    <LoggedOutFrame redraw={redraw}>
      <Loaded read={session}>
        {() => (
          <Page title={t('Log in to the console', '登录控制台')}>
            <LogInForm />
            <Advice />
          </Page>
        )}
      </Loaded>
    </LoggedOutFrame>
  );
}
