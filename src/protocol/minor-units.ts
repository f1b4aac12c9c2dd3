// The pages take this file too, so it imports nothing.

/** ISO 4217's exceptions to two decimals. `Intl` gives the decimals in daily use, which differ and change by version. */
const currenciesByDecimals: [number, string][] = [
  [0, 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF'],
  [3, 'BHD IQD JOD KWD LYD OMR TND'],
  [4, 'CLF UYW'],
];

export const decimalsOf = (currency: string): number =>
  currenciesByDecimals.find(([, currencies]) => currencies.split(' ').includes(currency))?.[0] ?? 2;

/** 990 fen is `9.90`. */
export function toDecimal(minorUnits: number, currency: string): string {
  const decimals = decimalsOf(currency);
  const digits = String(minorUnits).padStart(decimals + 1, '0');
  return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

/** Makes full-width digits and signs plain. Footnote marks and powers stay as they are, or `99①` would become 991. */
export const toPlainWidth = (figure: string): string => figure.replace(/\P{No}+/gu, (part) => part.normalize('NFKC'));

/** Reads digits with at most one point, never through a float. Undefined if it is finer than the currency is. */
export function fromDecimal(text: string, currency: string): number | undefined {
  const decimals = decimalsOf(currency);
  const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (whole === undefined || /[^0]/.test(fraction.slice(decimals))) return undefined;
  return Number(whole + fraction.slice(0, decimals).padEnd(decimals, '0'));
}
