export type Language = 'en' | 'zh';

/** Markup that is safe to send, in either language. Only this file makes it. */
class Html {
  constructor(readonly textIn: (language: Language) => string) {}
}

export type { Html };

export type Part = Html | string | number | false | null | undefined | Part[];

function render(part: Part, language: Language): string {
  if (part instanceof Html) return part.textIn(language);
  if (Array.isArray(part)) return part.map((one) => render(one, language)).join('');
  if (part === false || part == null) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Escapes all that is put into it, except other `html`. */
export const html = (markup: TemplateStringsArray, ...parts: Part[]): Html =>
  new Html((language) => String.raw({ raw: markup }, ...parts.map((part) => render(part, language))));

/** A text in English and in Simplified Chinese. The one to show is picked when the page is sent. */
export const t = (english: Part, chinese: Part): Html =>
  new Html((language) => render(language === 'zh' ? chinese : english, language));
