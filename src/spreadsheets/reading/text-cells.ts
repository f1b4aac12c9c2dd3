import { limits } from '../../protocol/limits.js';
import { newSku, title, toBuyerId } from '../../protocol/values.js';
import { markedText } from '../text-marks.js';
import { Flaw } from './faults.js';
import { type Cell, textOf } from './rows.js';

const enterAsText = 'Format the column as text, and fill it in again from its source.';

export const missingValue = new Flaw('missing_value', 'The cell is empty.');
const roundedId = new Flaw('rounded_id', `A spreadsheet has rounded this id. ${enterAsText}`);
const badId = new Flaw('bad_text', 'An id must be 1 to 128 characters, with no line break or other control character.');
const badSku = new Flaw('bad_text', 'A SKU must not be "." or "..", which no URL can name.');
const badTitle = new Flaw('bad_text', `A title must be valid text of ${limits.titleLength} characters at most.`);
const badEncoding = new Flaw('bad_encoding', 'Some characters cannot be read. Save the file as CSV UTF-8.');
const dateCell = new Flaw('date_cell', `A spreadsheet has made a date of this cell. ${enterAsText}`);
const errorCell = new Flaw('error_cell', 'The cell has a formula that failed, or that was never worked out.');

export const scientific = /^\d(?:[.,]\d+E\+?|E\+)\d+$/i;
/** A spreadsheet keeps 15 digits of a number. */
const pastPrecision = /[1-9]\d{15}|e/i;
const errorText = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|##+)$/;

/** For a cell that can stand for nothing. */
export function flawOf(cell: Cell | undefined): Flaw | undefined {
  if (typeof cell === 'string' && cell.includes('\ufffd') && !cell.startsWith("'")) return badEncoding;
  if (typeof cell !== 'object') return errorText.test(cell ?? '') ? errorCell : undefined;
  if (cell.type === 'number') return undefined;
  return cell.type === 'date' ? dateCell : errorCell;
}

const markedTextOf = (cell: Cell | undefined) => (typeof cell === 'string' ? markedText(cell) : undefined);

export function readId(cell: Cell | undefined): string | Flaw {
  const marked = markedTextOf(cell);
  const id = marked ?? textOf(cell);
  const flaw = flawOf(cell);
  if (flaw) return flaw;
  if (id === '') return missingValue;
  if (marked === undefined && (typeof cell === 'object' ? pastPrecision : scientific).test(id)) return roundedId;
  return toBuyerId(id) ?? badId;
}

export function readSku(cell: Cell | undefined): string | Flaw {
  const id = readId(cell);
  return id instanceof Flaw ? id : (newSku.safeParse(id).data ?? badSku);
}

export function readTitle(cell: Cell | undefined): string | null | Flaw {
  const text = markedTextOf(cell) ?? textOf(cell);
  return flawOf(cell) ?? (text === '' ? null : (title.safeParse(text).data ?? badTitle));
}
