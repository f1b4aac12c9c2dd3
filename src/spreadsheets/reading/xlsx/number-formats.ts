import { format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { decode } from 'saxen';
import { type Cell, type NumberFormat, toFifteenDigits } from '../rows.js';
import type { Archive } from './archive.js';

/** Makes a cell of a number, given the index of its style. */
export type NumberCell = (digits: string, style: number) => Cell;

/** Nothing for a number that is shown as it is. */
type Style = 'date' | NumberFormat | undefined;

/** The sign in a built-in format of money is that of whoever opens the file, so it says nothing of the currency. */
const builtInCode = (id: number): string => getFormatFromId(id).replaceAll('$', '');

function styleOf(code: string): Style {
  if (/^(general|@)?$/i.test(code) || !isValidFormat(code)) return undefined;
  const { isDate, maxDecimals, grouped, type } = getFormatInfo(code);
  if (isDate) return 'date';
  return {
    show: (digits) => format(code, Number(digits)).trim(),
    decimals: maxDecimals,
    isForQuantities: Boolean(grouped) || type === 'scientific' || type === 'fraction',
  };
}

const mostStyles = 100_000;
const longestCode = 255;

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

  const styles = new Map<number, Style>();
  return (digits, index) => {
    const id = formatIds[index] ?? 0;
    if (!styles.has(id)) styles.set(id, styleOf(codes.get(id) ?? builtInCode(id)));
    const style = styles.get(id);
    const text = toFifteenDigits(digits);
    return style === 'date' ? { type: 'date', text } : { type: 'number', text, format: style };
  };
}
