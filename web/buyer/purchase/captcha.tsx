import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../shared/language.js';
import { Dialog } from '../dialog.js';
import type { Step } from './use-purchase.js';

type Props = Extract<Step, { step: 'captcha' }> & { onClose(): void };

export function Captcha({ image, failures, answer, onClose }: Props): JSX.Element {
  const [text, setText] = useState('');
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    answer(text);
  };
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
          <button type="button" class="button plain" onClick={onClose}>
            {t('Cancel', '取消')}
          </button>
          <button type="submit" class="button">
            {t('Continue', '确定')}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
