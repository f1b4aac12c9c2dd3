import { type Faults, Flaw } from './faults.js';
import { isFilled, type Row, textOf } from './rows.js';

const totals = /^((grand|sub)?[ -]?totals?|[合总總小共]\s*[计計]|汇总|[匯彙]總)\s*([(（].{0,20}[)）])?[:：*]?$/i;

export const repeatsHeadings = ({ cells }: Row, headings: Row, idPlace: number): boolean =>
  isFilled(headings.cells[idPlace]) && textOf(cells[idPlace]) === textOf(headings.cells[idPlace]);

/** The headings over again, or a row of totals. */
export const isFurniture = (row: Row, headings: Row, idPlace: number): boolean =>
  repeatsHeadings(row, headings, idPlace) || totals.test(textOf(row.cells.find(isFilled)));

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
