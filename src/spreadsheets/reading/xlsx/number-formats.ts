import { asShown, type Cell } from '../rows.js';
import type { Archive } from './archive.js';

/** Makes a cell of a number, given the index of its style. */
export type NumberCell = (digits: string, style: number) => Cell;

/** The built-in formats of dates and times, with those of East Asia. */
const isBuiltInDate = (id: number): boolean =>
  (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);

const literals = /&quot;.*?&quot;|"[^"]*"|\[[^\]]*\]|[\\_*].|&[#\w]+;|general/gi;

/** A date, or else the width to which zeros fill the number. */
function styleOf(id: number, code: string | undefined): 'date' | number {
  if (code === undefined) return isBuiltInDate(id) ? 'date' : 0;
  if (/[ymdhs]/i.test(code.replace(literals, ''))) return 'date';
  return /^0+$/.test(code) ? code.length : 0;
}

const mostStyles = 100_000;
const longestCode = 255;

export async function readNumberFormats(archive: Archive, path: string | undefined): Promise<NumberCell> {
  const codes = new Map<number, string | undefined>();
  const styles: ('date' | number)[] = [];
  let ofCells = false;
  if (path !== undefined) {
    await archive.read(path, {
      open(name, attributes) {
        if (name === 'cellXfs') ofCells = true;
        if (name !== 'numFmt' && !(name === 'xf' && ofCells)) return;
        if (codes.size + styles.length > mostStyles) throw new Error('it has too many styles');
        const { numFmtId, formatCode } = attributes();
        const id = Number(numFmtId);
        if (name === 'numFmt') codes.set(id, formatCode?.slice(0, longestCode));
        else styles.push(styleOf(id, codes.get(id)));
      },
      close(name) {
        if (name === 'cellXfs') ofCells = false;
      },
    });
  }

  return (digits, index) => {
    const style = styles[index] ?? 0;
    const text = asShown(digits);
    if (style === 'date') return { type: 'date', text };
    return { type: 'number', text: /^\d+$/.test(text) ? text.padStart(style, '0') : text };
  };
}
