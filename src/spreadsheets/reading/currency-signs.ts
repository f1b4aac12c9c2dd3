const localSigns: Record<string, string[]> = {
  CNY: ['元', '块', 'rmb'],
  HKD: ['港币'],
  JPY: ['円'],
  KRW: ['원'],
  RUB: ['руб'],
  TWD: ['元', '台币'],
  VND: ['đ'],
};

/** What may stand for the currency beside an amount, in lower case: its code, its symbols and its names. */
export function signsOf(currency: string): Set<string> {
  const written = (['symbol', 'narrowSymbol', 'name'] as const).flatMap((currencyDisplay) =>
    ['en', 'en-001', 'zh'].flatMap((locale) => {
      const money = new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay });
      return money.formatToParts(2).flatMap(({ type, value }) => (type === 'currency' ? value : []));
    }),
  );
  const signs = [currency, ...written, ...(localSigns[currency] ?? [])].map((sign) =>
    sign.normalize('NFKC').toLowerCase(),
  );
  // "US dollars" is also "US dollar", "dollars" and "dollar".
  const names = signs.flatMap((sign) => [sign, sign.replace(/.* /, '')]);
  return new Set(names.flatMap((name) => [name, name.replace(/(?<=...)s$/, '')]));
}

const codes = new Set(Intl.supportedValuesOf('currency'));
const otherSigns = /\p{Sc}|[元円]$|(人民|[港台])币|英镑|^(rmb|yuan|yen|(dollar|euro)s?|zł|kr|kč|lei|rp|rm|руб|원|đ)$/u;

/** Of any currency. `sign` is in lower case. */
export const isCurrencySign = (sign: string): boolean => otherSigns.test(sign) || codes.has(sign.toUpperCase());

export const hasForeignSign = (signs: Set<string>, words: string[]): boolean =>
  words.some((word) => isCurrencySign(word) && !signs.has(word));
