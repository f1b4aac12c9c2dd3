import { decimalsOf } from '../../src/protocol/minor-units.js';
import { locale } from './language.js';

const formats = new Map<string, Intl.NumberFormat>();

/** Making a format takes a hundred times as long as using one. */
function formatFor(options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = locale() + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale(), options);
  formats.set(key, format);
  return format;
}

export function money(minorUnits: number, currency: string): string {
  const decimals = decimalsOf(currency);
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const format = formatFor({ style: 'currency', currency, currencyDisplay: 'narrowSymbol', ...digits });
  return format.format(minorUnits / 10 ** decimals);
}

export const count = (value: number): string => formatFor({ maximumFractionDigits: 1 }).format(value);

/** 75 seconds are `01:15`, and 3,675 are `1:01:15`. */
export function clock(seconds: number): string {
  const left = Math.max(0, Math.ceil(seconds));
  const padded = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return left < 3600 ? padded : `${Math.floor(left / 3600)}:${padded}`;
}
