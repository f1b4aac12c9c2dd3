import { decode } from 'saxen';
import { type Cell, toFifteenDigits } from '../rows.js';
import type { Archive } from './archive.js';
import type { Style } from './number-style.js';

/** Makes a cell of a number, given the index of its style. */
export type NumberCell = (digits: string, style: number) => Cell;

const mostStyles = 100_000;
const longestCode = 255;

/** `Number` alone would make 0 of a space, and 16 of `0x10`. */
const isNumber = (text: string): boolean =>
  /^\s*[+-]?[\d.]+(e[+-]?\d+)?\s*$/i.test(text) && Number.isFinite(Number(text));

export async function readNumberFormats(archive: Archive, path: string | undefined): Promise<NumberCell> {
  const codes = new Map<number, string>();
  const formatIds: number[] = [];
  let ofCells = false;
  if (path !== undefined) {
    await archive.read(path, {
      open(name, attributes) {
        if (name === 'cellXfs') ofCells = true;
        if (name !== 'numFmt' && !(name === 'xf' && ofCells)) return;
        if (codes.size + formatIds.length > mostStyles) throw new Error('it has too many styles');
        const { numFmtId = 0, formatCode = '' } = attributes();
        const id = Number(numFmtId);
        if (name === 'numFmt') codes.set(id, decode(formatCode).slice(0, longestCode));
        else formatIds.push(id);
      },
      close(name) {
        if (name === 'cellXfs') ofCells = false;
      },
    });
  }

  // Loading the library of formats takes longer than reading a small workbook.
  const library = formatIds.some((id) => id !== 0) ? await import('./number-style.js') : undefined;
  const styles = new Map<number, Style>();
  return (digits, index) => {
    if (!isNumber(digits)) return { type: 'error', text: digits };
    const id = formatIds[index] ?? 0;
    if (!styles.has(id)) styles.set(id, library?.styleOf(id, codes.get(id)));
    const style = styles.get(id);
    const text = toFifteenDigits(digits);
    return style === 'date' ? { type: 'date', text } : { type: 'number', text, format: style };
  };
}
