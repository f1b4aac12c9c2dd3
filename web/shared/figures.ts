import { decimalsOf } from '../../src/protocol/minor-units.js';
import { t } from './language.js';

const formats = new Map<string, Intl.NumberFormat>();

/** Making a format takes a hundred times as long as using one. */
function formatFor(options: Intl.NumberFormatOptions): Intl.NumberFormat {
  // International English writes US$, HK$, CN¥ and JP¥, where American English has a bare $ and ¥.
  const locale = t('en-001', 'zh-CN');
  const key = locale + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format;
}

export function moneyParts(minorUnits: number, currency: string): Intl.NumberFormatPart[] {
  const decimals = decimalsOf(currency);
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return formatFor({ style: 'currency', currency, ...digits }).formatToParts(minorUnits / 10 ** decimals);
}

/** For a sentence. An amount that stands by itself is a `Money`. */
export const money = (minorUnits: number, currency: string): string =>
  moneyParts(minorUnits, currency)
    .map(({ value }) => value)
    .join('');

export const count = (value: number): string => formatFor({ maximumFractionDigits: 1 }).format(value);

/** 75 seconds are `01:15`, and 3,675 are `1:01:15`. */
export function clock(seconds: number): string {
  const left = Math.max(0, Math.ceil(seconds));
  const padded = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return left < 3600 ? padded : `${Math.floor(left / 3600)}:${padded}`;
}
