/** A text in English and in Simplified Chinese. The two stand side by side, so neither can be forgotten. */
export type Text = readonly [english: string, chinese: string];

const storedAs = 'onrush.language';

let isChinese = false;

export const t = (...[english, chinese]: Text): string => (isChinese ? chinese : english);

export const locale = (): string => t('en', 'zh-CN');

function speak(language: string): void {
  isChinese = language.toLowerCase().startsWith('zh');
  document.documentElement.lang = locale();
}

/** The visitor's own choice comes first, then the one asked for by a link, then the browser's. */
export const chooseLanguage = (asked?: string | null): void =>
  speak(localStorage.getItem(storedAs) ?? asked ?? navigator.language);

export function switchLanguage(): void {
  speak(t('zh-CN', 'en'));
  localStorage.setItem(storedAs, locale());
}
