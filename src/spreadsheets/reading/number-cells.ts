import { limits } from '../../protocol/limits.js';
import { decimalsOf, fromDecimal, toDecimal } from '../../protocol/minor-units.js';
import { Flaw } from './faults.js';
import { asShown, type Cell, textOf } from './rows.js';
import { flawOf, missingValue, scientific } from './text-cells.js';

const badAmount = new Flaw('bad_amount', 'A price must be a number of 0 or more, such as 9.90.');
const badCount = new Flaw('bad_count', 'This must be a whole number of 0 or more.');
const rounded = new Flaw('ambiguous_number', 'A spreadsheet may have rounded this number. Write it out in full.');

/** The whole part may be in groups. The decimal mark, if any, differs from the mark between them. */
const grouped = /^([1-9]\d{0,2}([,.' ’])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const ungrouped = /^(\d*)(?:[.,](\d+))?$/;
const twoWays = /^[1-9]\d{0,2}([.,])\d{3}$/;

/** Gives digits with at most one point, or nothing if it is no number. */
function toPlain(text: string, decimals: number): string | Flaw | undefined {
  if (scientific.test(text)) return rounded;
  const mark = twoWays.exec(text)?.[1];
  if (mark === '.' && decimals >= 3) return text;
  if (mark && !(mark === ',' && decimals === 0)) {
    const fix = `For thousands write ${text.replace(mark, '')}, and otherwise use fewer decimals.`;
    return new Flaw('ambiguous_number', `The mark could set off thousands or decimals. ${fix}`);
  }
  const inGroups = grouped.exec(text);
  if (inGroups) return `${inGroups[1]?.replace(/\D/g, '')}.${inGroups[3] ?? 0}`;
  const [, whole, fraction] = ungrouped.exec(text) ?? [];
  return whole || fraction ? `${whole || 0}.${fraction ?? 0}` : undefined;
}

const longestNumber = 64;

const foldedText = (cell: Cell | undefined): string =>
  textOf(cell).slice(0, longestNumber).normalize('NFKC').replace(/^'/, '');

export function readCount(cell: Cell | undefined, most: number): number | Flaw {
  const text = foldedText(cell).replace(/ ?(件|个|份|pcs)$/i, '');
  const plain = flawOf(cell) ?? (text === '' ? missingValue : typeof cell === 'object' ? text : toPlain(text, 0));
  if (plain instanceof Flaw) return plain;
  if (!/^\d+(\.0+)?$/.test(plain ?? '')) return badCount;
  return Number(plain) > most ? new Flaw('out_of_range', `This may be ${most} at most.`) : Number(plain);
}

const localSigns: Record<string, string[]> = { CNY: ['元', '块', 'rmb', 'yuan', '人民币'], JPY: ['円', '日元'] };

/** What may stand beside an amount in the currency, in lower case. */
function signsOf(currency: string): string[] {
  const symbols = (['symbol', 'narrowSymbol'] as const).flatMap((currencyDisplay) =>
    ['en', 'en-001'].flatMap((locale) =>
      new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay })
        .formatToParts(1)
        .flatMap(({ type, value }) => (type === 'currency' ? value : [])),
    ),
  );
  return ['', currency, ...symbols, ...(localSigns[currency] ?? [])].map((sign) =>
    sign.normalize('NFKC').toLowerCase(),
  );
}

const currencies = new Set(Intl.supportedValuesOf('currency'));
const isCurrencySign = (sign: string): boolean =>
  /\p{Sc}|[元円]$|^rmb$/u.test(sign) || currencies.has(sign.toUpperCase());

export type ReadAmount = (cell: Cell | undefined) => number | Flaw;

/** For one column. `unit` is what its heading has in brackets. */
export function amountReader(currency: string, unit: string): ReadAmount | Flaw {
  if (/^(分|fen|cents?|minor units?)$/.test(unit)) return (cell) => readCount(cell, limits.price);
  const signs = signsOf(currency);
  const wrongCurrency = new Flaw('wrong_currency', `Prices must be in ${currency}.`);
  if (isCurrencySign(unit) && !signs.includes(unit)) return wrongCurrency;
  const decimals = decimalsOf(currency);
  const tooFine = new Flaw('too_many_decimals', `An amount in ${currency} has ${decimals} decimals at most.`);
  const tooHigh = new Flaw('out_of_range', `A price may be ${toDecimal(limits.price, currency)} at most.`);

  function plainOf(text: string): string | Flaw | undefined {
    const [, before = '', digits = '', after = ''] = /^([^\d.,]*)(.*?)(\D*)$/s.exec(text.toLowerCase()) ?? [];
    const strange = [before.trim(), after.trim()].find((sign) => !signs.includes(sign));
    if (strange === undefined) return toPlain(digits, decimals);
    return isCurrencySign(strange) && !/[-(]/.test(strange) ? wrongCurrency : undefined;
  }

  return (cell) => {
    const text = foldedText(cell);
    const plain = flawOf(cell) ?? (text === '' ? missingValue : typeof cell === 'object' ? text : plainOf(text));
    if (plain instanceof Flaw) return plain;
    if (plain === undefined || !/^[\d.]+$/.test(plain)) return badAmount;
    const amount = fromDecimal(asShown(plain), currency);
    if (amount === undefined) return tooFine;
    return amount > limits.price ? tooHigh : amount;
  };
}
