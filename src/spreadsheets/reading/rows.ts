import { trim } from '../text-marks.js';

/** How a workbook shows a number. */
export interface NumberFormat {
  show(digits: string): string;
  /** The most that it shows. */
  decimals: number;
  /** Grouped digits, exponents and the like are ways to write a quantity, and no part of an id. */
  isForQuantities: boolean;
}

/** A workbook knows more of a cell than its text. A `number`'s text is digits with a point, whatever it looks like. */
export type Cell = string | { type: 'number' | 'date' | 'error'; text: string; format?: NumberFormat };

export interface Row {
  /** From 1. Empty rows count. */
  line: number;
  /** It may have holes. */
  cells: Cell[];
  /** What divided the cells. Absent in a workbook. */
  separator?: string;
  isHidden?: boolean;
  /** A ruler follows it. */
  isUnderlined?: boolean;
}

export type TakeRow = (row: Row) => void;

export type IsHeading = (text: string) => boolean;

/** How many rows that are not empty are searched for the headings. */
export const headRows = 30;

/** As many as a spreadsheet has. */
export const mostColumns = 16_384;

export const textOf = (cell: Cell | undefined): string => (typeof cell === 'object' ? cell.text : trim(cell ?? ''));

/** For an answer. */
export const excerptOf = (cell: Cell | undefined): string => textOf(cell).slice(0, 128).toWellFormed();

export const isFilled = (cell: Cell | undefined): boolean => typeof cell === 'object' || textOf(cell) !== '';

export const filledIn = ({ cells }: Row): number => cells.filter(isFilled).length;

export const letterOf = (place: number): string =>
  (place >= 26 ? letterOf(Math.floor(place / 26) - 1) : '') + String.fromCharCode(65 + (place % 26));

/** For `B` or `B7`. */
export function placeOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + reference.charCodeAt(at) - 64;
  return number - 1;
}

/** Binary fractions make 19.989999999999998 of 19.99, and a spreadsheet shows 15 digits of that. */
export const toFifteenDigits = (digits: string): string =>
  /^\d+$/.test(digits) ? digits : String(Number(Number(digits).toPrecision(15)));
