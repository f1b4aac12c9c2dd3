import { type Html, t } from './html.js';

/** Onrush counts in ISO 4217's minor units. For these, `Intl` may give the decimals in daily use instead. */
const isoDecimals: [number, string][] = [
  [2, 'AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SLL SOS SYP YER'],
  [3, 'IQD'],
];

/** International English writes US$, HK$, CN¥ and JP¥, where American English has a bare $ and ¥. */
export function money(minorUnits: number, currency: string): Html {
  const minimumFractionDigits = isoDecimals.find(([, currencies]) => currencies.includes(currency))?.[0];
  function textIn(locale: string): string {
    const format = new Intl.NumberFormat(locale, { style: 'currency', currency, minimumFractionDigits });
    return format.format(minorUnits / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
  }
  return t(textIn('en-001'), textIn('zh-CN'));
}

export const minutesUntil = (time: string): number => Math.max(0, Math.ceil((Date.parse(time) - Date.now()) / 60_000));
