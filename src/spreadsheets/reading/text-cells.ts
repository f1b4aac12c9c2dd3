import { limits } from '../../protocol/limits.js';
import { newSku, title, toBuyerId } from '../../protocol/values.js';
import { markedText, nullWord } from '../text-marks.js';
import { Flaw } from './faults.js';
import { type Cell, isFilled, textOf } from './rows.js';

const enterAsText = 'Format the column as text, and fill it in again from its source.';

export const missingValue = new Flaw('missing_value', 'The cell has no value.');
const nullId = new Flaw('missing_value', "This stands for no value. Delete the row, or write ' before a real id.");
const fractionalSku = new Flaw('bad_text', "A program may have added the .0. Remove it, or write ' before a real one.");
const nul = new Flaw('bad_text', 'The cell has a NUL character. Remove it, or name the encoding if that is UTF-16.');
const roundedId = new Flaw('rounded_id', `A spreadsheet has rounded this id. ${enterAsText}`);
const badId = new Flaw('bad_text', 'An id must be 1 to 128 characters, with no line break or other control character.');
const notOneId = new Flaw('bad_text', 'This id is masked, quoted or one of several. Write one plain id to a row.');
const badSku = new Flaw('bad_text', 'A SKU must not be "." or "..", which no URL can name.');
const badTitle = new Flaw('bad_text', `A title must be valid text of ${limits.titleLength} characters at most.`);
const badEncoding = new Flaw(
  'bad_encoding',
  'Some characters cannot be read. Name the encoding, or save as CSV UTF-8.',
);
const dateCell = new Flaw('date_cell', `A spreadsheet has made a date of this cell. ${enterAsText}`);
const errorCell = new Flaw(
  'error_cell',
  'The cell has a formula that failed, or may be out of date. Recalculate it in a spreadsheet, and save again.',
);

export const scientific = /^\d(?:[.,]\d+E\+?|E\+)\d+$/i;
/** A spreadsheet keeps 15 digits of a number. */
const pastPrecision = /[1-9]\d{15}|e/i;
/** As pandas writes the whole numbers of a column that has a gap. */
const wholeFloat = /^(\d+)\.0+$/;
const noPlainId = /^ *(\d{3,}(\*{3,}\d+|([、，] ?\d{3,})+)|'\d+') *$/;
const errorText = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|##+)$/;

/** For a cell that can stand for nothing. */
export function flawOf(cell: Cell | undefined): Flaw | undefined {
  if (typeof cell === 'string' && cell.includes('\ufffd') && !cell.startsWith("'")) return badEncoding;
  if (typeof cell === 'string' && cell.includes('\0')) return nul;
  if (typeof cell !== 'object') return errorText.test(cell ?? '') ? errorCell : undefined;
  if (cell.type === 'number') return undefined;
  return cell.type === 'date' ? dateCell : errorCell;
}

const markedTextOf = (cell: Cell | undefined) => (typeof cell === 'string' ? markedText(cell) : undefined);

/** `ofFloat` says what becomes of `1001.0`, unless it is marked as text. */
function readId(cell: Cell | undefined, ofFloat: (whole: string) => string | Flaw): string | Flaw {
  const id = flawOf(cell) ?? markedTextOf(cell) ?? unmarkedId(cell, ofFloat);
  if (id instanceof Flaw) return id;
  return id === '' ? missingValue : (toBuyerId(id) ?? badId);
}

function unmarkedId(cell: Cell | undefined, ofFloat: (whole: string) => string | Flaw): string | Flaw {
  const text = textOf(cell);
  if (typeof cell === 'object') {
    const shown = cell.format?.isForQuantities === false ? cell.format.show(text) : text;
    return pastPrecision.test(text) || /\dE\+\d/.test(shown) ? roundedId : shown;
  }
  if (nullWord.test(text)) return nullId;
  const whole = wholeFloat.exec(text)?.[1];
  if (scientific.test(text) || pastPrecision.test(whole ?? '')) return roundedId;
  return whole === undefined ? text : ofFloat(whole);
}

export function readBuyerId(cell: Cell | undefined): string | Flaw {
  // An export marks a real id of such a shape.
  if (typeof cell === 'string' && noPlainId.test(cell)) return notOneId;
  return readId(cell, (whole) => whole);
}

export function readSku(cell: Cell | undefined): string | Flaw {
  // Unlike a buyer's id, a SKU may well be 2.0. No program would make 2.00 of it.
  const id = readId(cell, (whole) => (textOf(cell) === `${whole}.0` ? fractionalSku : textOf(cell)));
  return id instanceof Flaw ? id : (newSku.safeParse(id).data ?? badSku);
}

export const hasValue = (cell: Cell | undefined): boolean => isFilled(cell) && !nullWord.test(textOf(cell));

export function readTitle(cell: Cell | undefined): string | null | Flaw {
  const text = markedTextOf(cell) ?? (hasValue(cell) ? textOf(cell) : '');
  return flawOf(cell) ?? (text === '' ? null : (title.safeParse(text).data ?? badTitle));
}
