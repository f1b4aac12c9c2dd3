import { limits } from '../../protocol/limits.js';
import { decimalsOf, fromDecimal, toDecimal, toPlainWidth } from '../../protocol/minor-units.js';
import { hasForeignSign, signsOf } from './currency-signs.js';
import { Flaw } from './faults.js';
import { isMinorUnit } from './headings.js';
import { type Cell, textOf, toFifteenDigits } from './rows.js';
import { flawOf, hasValue, missingValue, scientific } from './text-cells.js';

const badAmount = new Flaw('bad_amount', 'A price must be a number of 0 or more, such as 9.90.');
const badCount = new Flaw('bad_count', 'This must be a whole number of 0 or more.');
const rounded = new Flaw('ambiguous_number', 'A spreadsheet may have rounded this number. Write it out in full.');
const multiplied = new Flaw('ambiguous_number', 'A unit multiplies these numbers. Write them out in full.');

/** The whole part may be in groups. The decimal mark, if any, differs from the mark between them. */
const grouped = /^([1-9]\d{0,2}([,.' ’])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const ungrouped = /^(\d*)(?:[.,](\d+))?$/;
export const twoWays = /^[1-9]\d{0,2}([.,])\d{3}$/;

/** Prices in these have no decimals in daily use, and a point sets off their thousands. */
const groupedByPoint = ['CLP', 'COP', 'IDR', 'ISK', 'PYG', 'VND'];

export function markInDoubt(digits: string): Flaw {
  const fix = `For thousands write ${digits.replace(/\D/, '')}, and otherwise use fewer decimals.`;
  return new Flaw('ambiguous_number', `The mark could set off thousands or decimals. ${fix}`);
}

/** Gives digits with at most one point, or nothing if it is no number. */
function toPlain(text: string, decimals: number, currency: string): string | Flaw | undefined {
  if (scientific.test(text)) return rounded;
  const mark = twoWays.exec(text)?.[1];
  if (mark === '.' && decimals >= 3) return text;
  if (mark && !(mark === ',' ? decimals === 0 : groupedByPoint.includes(currency))) return markInDoubt(text);
  const inGroups = grouped.exec(text);
  if (inGroups) return `${inGroups[1]?.replace(/\D/g, '')}.${inGroups[3] ?? 0}`;
  const [, whole, fraction] = ungrouped.exec(text) ?? [];
  return whole || fraction ? `${whole || 0}.${fraction ?? 0}` : undefined;
}

const longestNumber = 64;

const folded = (text: string): string => toPlainWidth(text.slice(0, longestNumber)).toLowerCase();

/** What stands before the digits, the digits with their marks, and what stands after them. */
export function partsOf(cell: Cell | undefined): { before: string; digits: string; after: string } {
  const [, before = '', digits = '', after = ''] = /^'?([^\d.,]*)(.*?)(\D*)$/s.exec(folded(textOf(cell))) ?? [];
  return { before: before.trim(), digits, after: after.trim() };
}

const wordsIn = (text: string): string[] => folded(text).match(/[\p{L}\p{Sc}%]+/gu) ?? [];

/** What a workbook shows around a number. */
const unitsShown = (cell: Exclude<Cell, string>): string[] => wordsIn(cell.format?.show(cell.text) ?? '');

const multiplies = (units: string[]): boolean => units.some((unit) => /[百千万]|000|thousand|^k$/.test(unit));

export type ReadNumber = (cell: Cell | undefined) => number | Flaw;

/** Reads the numbers of a file whose prices must be in one currency. `units` are those of a column's heading. */
export class NumberReaders {
  readonly #signs: Set<string>;
  readonly #wrongCurrency: Flaw;

  constructor(private readonly currency: string) {
    this.#signs = signsOf(currency);
    this.#wrongCurrency = new Flaw('wrong_currency', `Prices must be in ${currency}.`);
  }

  isForeign(units: string[]): boolean {
    return hasForeignSign(this.#signs, units);
  }

  /** For a cell that names its row's currency, as `CNY` or `人民币(CNY)`. */
  checkCurrency(cell: Cell | undefined): Flaw | undefined {
    if (!hasValue(cell) || this.#signs.has(folded(textOf(cell)))) return undefined;
    return wordsIn(textOf(cell)).includes(this.currency.toLowerCase()) ? undefined : this.#wrongCurrency;
  }

  counts(units: string[], most: number): ReadNumber | Flaw {
    if (multiplies(units)) return multiplied;
    return (cell) => {
      const plain = this.#plainOf(cell, 0, (before, after) => before === '' && /^(件|个|份|pcs)?$/.test(after));
      if (plain instanceof Flaw) return plain;
      if (!/^\d+(\.0+)?$/.test(plain ?? '')) return badCount;
      return Number(plain) > most ? new Flaw('out_of_range', `This may be ${most} at most.`) : Number(plain);
    };
  }

  amounts(units: string[]): ReadNumber | Flaw {
    if (multiplies(units)) return multiplied;
    if (this.isForeign(units)) return this.#wrongCurrency;
    return units.some(isMinorUnit) ? this.counts(units, limits.price) : (cell) => this.#amountOf(cell);
  }

  #amountOf(cell: Cell | undefined): number | Flaw {
    const { currency } = this;
    const decimals = decimalsOf(currency);
    const { before, after } = partsOf(cell);
    const units = typeof cell === 'object' ? unitsShown(cell) : [before, after].filter((it) => !/[-(]/.test(it));
    const plain = this.#plainOf(cell, decimals, (...signs) => signs.every((it) => it === '' || this.#signs.has(it)));
    if (plain instanceof Flaw) return plain;
    if (this.isForeign(units)) return this.#wrongCurrency;
    if (plain === undefined || !/^[\d.]+$/.test(plain) || units.includes('%')) return badAmount;
    // A formula may leave 16.9915 in a cell that shows 16.99.
    const isShownRounded = typeof cell === 'object' && cell.format?.decimals === decimals;
    const amount = isShownRounded
      ? Math.round(Number(toFifteenDigits(String(Number(plain) * 10 ** decimals))))
      : fromDecimal(toFifteenDigits(plain), currency);
    if (amount === undefined)
      return new Flaw('too_many_decimals', `An amount in ${currency} has ${decimals} decimals at most.`);
    if (amount <= limits.price) return amount;
    return new Flaw('out_of_range', `A price may be ${toDecimal(limits.price, currency)} at most.`);
  }

  #plainOf(cell: Cell | undefined, decimals: number, mayEnclose: (before: string, after: string) => boolean) {
    const flaw = flawOf(cell) ?? (hasValue(cell) ? undefined : missingValue);
    if (flaw) return flaw;
    if (typeof cell === 'object') return multiplies(unitsShown(cell)) ? multiplied : cell.text;
    // Only its start is looked at, which could pass for a number.
    if (textOf(cell).length > longestNumber) return undefined;
    const { before, digits, after } = partsOf(cell);
    return mayEnclose(before, after) ? toPlain(digits, decimals, this.currency) : undefined;
  }
}
