import { type Faults, Flaw } from './faults.js';
import { isFilled, type Row, textOf } from './rows.js';

/** The names of one column, from the surest group to the vaguest. Within a group they are divided by spaces. */
export type Names = readonly string[];

const longestHeading = 100;
const note = /[([【]([^)\]】]*)[)\]】]/g;

const folded = (heading: string): string => heading.slice(0, longestHeading).normalize('NFKC').toLowerCase();

/** `Sale price (元)*` is `saleprice`. */
export const keyOf = (heading: string): string =>
  folded(heading)
    .replace(note, '')
    .replace(/[\s\u200b_\-.*:"]/g, '');

/** What a heading has in brackets, such as its unit. */
export const noteOf = (heading: string): string =>
  Array.from(folded(heading).matchAll(note), ([, text]) => text)
    .join(' ')
    .trim();

/** The place of the heading's group, or -1. */
export function rankOf(names: Names, heading: string): number {
  const key = keyOf(heading);
  return names.findIndex((group) => group.split(' ').includes(key));
}

/** The columns that have the surest of the names that the row has. */
export function placesOf(names: Names, { cells }: Row): number[] {
  const ranks = Array.from(cells, (cell) => rankOf(names, textOf(cell)));
  const best = Math.min(...ranks.filter((rank) => rank >= 0));
  return ranks.flatMap((rank, place) => (rank === best ? [place] : []));
}

const totals = /^((grand|sub)?totals?|[合总小共]计)$/;

/** The headings over again, or a row of totals. */
export function isFurniture({ cells }: Row, headings: Row, idPlace: number): boolean {
  const first = textOf(cells.find(isFilled));
  return (
    textOf(cells[idPlace]) === textOf(headings.cells[idPlace]) || (first.length <= 12 && totals.test(keyOf(first)))
  );
}

export const extraCells = new Flaw(
  'extra_cells',
  'The row has more cells than there are headings. Put quotation marks around a value that has the separator in it.',
);

/** In CSV, a cell past the last heading means that a value was split, and those after it have shifted. */
export function fitsHeadings(row: Row, width: number, faults: Faults): boolean {
  if (row.cells.length <= width || row.separator === undefined) return true;
  const extra = row.cells.findIndex((cell, place) => place >= width && isFilled(cell));
  if (extra >= 0) faults.inCell(row, extra, '', extraCells);
  return extra < 0;
}
