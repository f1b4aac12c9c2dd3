import { noItem, totals } from '../text-marks.js';
import { type Faults, Flaw } from './faults.js';
import { isFilled, type Row, textOf } from './rows.js';

export const repeatsHeadings = ({ cells }: Row, headings: Row, idPlace: number): boolean =>
  isFilled(headings.cells[idPlace]) && textOf(cells[idPlace]) === textOf(headings.cells[idPlace]);

/** The headings over again, or a row of totals. One that has an id of its own, and not a count, is only named so. */
export function isFurniture(row: Row, headings: Row, idPlace: number): boolean {
  if (repeatsHeadings(row, headings, idPlace)) return true;
  const label = textOf(row.cells.find(isFilled));
  if (!totals.test(label)) return false;
  const id = textOf(row.cells[idPlace]);
  return id === label || !/^[\d_-]*[a-z][\w-]*$/i.test(id);
}

/** A summary or a template's example. A buyer could be called so, but no item is. */
export const isNoItem = ({ cells }: Row): boolean => noItem.test(textOf(cells.find(isFilled)));

/** How many cells a row under these headings may have. */
export const widthOf = ({ cells }: Row): number => cells.findLastIndex(isFilled) + 1 || Infinity;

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
