import { trim } from '../text-marks.js';

/** A workbook knows more of a cell than its text. A `number`'s text is digits with a point, whatever it looks like. */
export type Cell = string | { type: 'number' | 'date' | 'error'; text: string };

export interface Row {
  /** From 1. Empty rows count. */
  line: number;
  /** It may have holes. */
  cells: Cell[];
  /** What divided the cells. Absent in a workbook. */
  separator?: string;
}

export type TakeRow = (row: Row) => void;

export type IsHeading = (text: string) => boolean;

/** How many rows that are not empty are searched for the headings. */
export const headRows = 30;

export const textOf = (cell: Cell | undefined): string => (typeof cell === 'object' ? cell.text : trim(cell ?? ''));

export const isFilled = (cell: Cell | undefined): boolean => typeof cell === 'object' || textOf(cell) !== '';

export const letterOf = (place: number): string =>
  (place >= 26 ? letterOf(Math.floor(place / 26) - 1) : '') + String.fromCharCode(65 + (place % 26));

/** For `B` or `B7`. */
export function placeOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + reference.charCodeAt(at) - 64;
  return number - 1;
}

/** Binary fractions make 19.989999999999998 of 19.99, and a spreadsheet shows 15 digits of that. */
export const asShown = (digits: string): string =>
  /^\d+$/.test(digits) ? digits : String(Number(Number(digits).toPrecision(15)));
