/**
 * Limits and pictures. A product export has such columns for its own purposes, with file names or yes and no in them, and
 * must import all the same. So unless the column is named, what cannot be read is a warning, and changes nothing.
 */
import type { ItemRow } from '../../kinds/sale/merge-items.js';
import type { FieldError } from '../../protocol/file-faults.js';
import type { FileSource } from '../../protocol/file-source.js';
import { limits } from '../../protocol/limits.js';
import { webUrl } from '../../protocol/values.js';
import { markedText } from '../text-marks.js';
import { Flaw } from './faults.js';
import type { NumberReaders, ReadNumber } from './number-cells.js';
import { type Cell, textOf } from './rows.js';
import { flawOf, hasValue } from './text-cells.js';

const extraFields = ['perBuyerLimit', 'imageUrl'] as const;

export const isExtra = (field: string): boolean => extraFields.some((extra) => extra === field);

const badLimit = new Flaw('bad_count', 'A limit must be a whole number of units, or empty for none.');
const badUrl = new Flaw(
  'bad_text',
  `A picture must be an http or https URL of ${limits.urlLength} characters at most.`,
);

const noLimit = /^(-1|[/∞]|none|no limit|unlimited|[无無](限制?)?|不限([购購量制]|[数數]量)?)$/i;
const aroundLimit = /^(每人)?(限[购購买買]?)? ?(?=\p{Nd})|\/人$/gu;

/** Shops write 0 or -1 for no limit. */
export function limitReader(numbers: NumberReaders): (cell: Cell | undefined) => number | null | Flaw {
  const count = numbers.counts([], limits.quantity) as ReadNumber;
  return (cell) => {
    if (!hasValue(cell) || noLimit.test(textOf(cell))) return null;
    const limit = count(typeof cell === 'string' ? textOf(cell).replace(aroundLimit, '') : cell);
    return limit instanceof Flaw && limit.fault === 'bad_count' ? badLimit : limit || null;
  };
}

const beforeNextUrl = /[,;|，；\s]+(?=(?:https?:)?\/\/)/i;

/** Takes the first of several. One that starts with `//`, as Taobao's do, gets https. */
export function readImageUrl(cell: Cell | undefined): string | null | Flaw {
  if (!hasValue(cell)) return null;
  // The search for a second URL is slow on a long run of separators.
  const text = (markedText(textOf(cell)) ?? textOf(cell)).slice(0, 2 * limits.urlLength);
  const [first = ''] = text.split(beforeNextUrl, 1);
  return flawOf(cell) ?? webUrl.safeParse(first.replace(/^\/\//, 'https://')).data ?? badUrl;
}

/** Gathers the warnings. */
export class Extras {
  readonly #warnings: FieldError[] = [];

  add(warning: FieldError): void {
    this.#warnings.push(warning);
  }

  /**
   * Passes over a column that holds something else, so that its empty cells clear nothing. A column of pictures with no URL
   * is one, as the pictures may be pasted over its cells.
   */
  settle(rows: ItemRow[], source: FileSource, isNamed: (field: (typeof extraFields)[number]) => boolean): void {
    const warnings = extraFields.flatMap((field) => {
      const own = this.#warnings.filter(({ path }) => path === field);
      const mayBeEmpty = field === 'perBuyerLimit' && own.length === 0;
      if (isNamed(field) || mayBeEmpty || rows.some(({ item }) => item[field])) return own;
      for (const { item } of rows) delete item[field];
      for (const column of source.columns) column.readAs = column.readAs.filter((read) => read !== field);
      return own.slice(0, 1);
    });
    if (warnings.length > 0) source.warnings = warnings.slice(0, limits.fileFaults);
  }
}
