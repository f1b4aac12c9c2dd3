import type { JSX } from 'preact';
import { switchLanguage, t } from './language.js';

/** `onSwitch` must draw the page again. */
export function LanguageButton({ onSwitch }: { onSwitch(): void }): JSX.Element {
  const onClick = (): void => {
    switchLanguage();
    onSwitch();
  };
  return (
    <button type="button" class="quiet" lang={t('zh-CN', 'en')} onClick={onClick}>
      {t('中文', 'English')}
    </button>
  );
}
