import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { limits } from '../../../src/protocol/limits.js';
import { t } from '../../shared/language.js';
import { Dialog, PlainButton } from '../dialog.js';
import { useClock } from '../server-clock.js';
import type { Step } from './use-purchase.js';

type Props = Extract<Step, { step: 'captcha' }> & { onRenew(): void; onClose(): void };

/** Short of the server's time by what the picture and its answer may take on their way. */
const lifetimeMs = (limits.challengeSeconds - 10) * 1000;

export function Captcha({ image, failures, answer, onRenew, onClose }: Props): JSX.Element {
  const [text, setText] = useState('');
  // By the date, as `performance.now` stands still while a phone sleeps.
  const [shownAt] = useState(Date.now);
  const isExpired = useClock(() => Date.now() - shownAt > lifetimeMs);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    answer(text);
  };
  const cancel = <PlainButton onClick={onClose}>{t('Cancel', '取消')}</PlainButton>;
  if (isExpired)
    return (
      <Dialog key="expired" heading={t('The picture has expired', '验证码已过期')} onClose={onClose}>
        <p>{t('Get a new one to go on.', '请换一张后继续。')}</p>
        <div class="buttons">
          {cancel}
          <button type="button" class="button" onClick={onRenew}>
            {t('New picture', '换一张')}
          </button>
        </div>
      </Dialog>
    );
  return (
    <Dialog heading={t('One quick check', '安全验证')} onClose={onClose}>
      <form onSubmit={onSubmit}>
        <img
          class="captcha"
          src={image}
          width={240}
          height={80}
          alt={t('Five distorted characters', '五位验证码图片')}
        />
        <button type="button" class="link" onClick={onRenew}>
          {t('Hard to read? Get another', '看不清？换一张')}
        </button>
        <label>
          {t('Type the characters above', '请输入图中的字符')}
          <input
            class="answer"
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
            required
            maxLength={20}
            autocomplete="off"
            autocapitalize="characters"
            autocorrect="off"
            spellcheck={false}
          />
        </label>
        {failures > 0 && (
          <p role="alert" class="fault">
            {t('That was not it. Here is another.', '验证码不正确，已换一张。')}
          </p>
        )}
        <div class="buttons">
          {cancel}
          <button type="submit" class="button">
            {t('Continue', '确定')}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
