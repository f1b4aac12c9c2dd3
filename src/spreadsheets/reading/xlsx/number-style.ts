import { format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import type { NumberFormat } from '../rows.js';

/** Nothing for a number that is shown as it is. */
export type Style = 'date' | NumberFormat | undefined;

/** The sign in a built-in format of money is that of whoever opens the file, so it says nothing of the currency. */
const builtInCode = (id: number): string => getFormatFromId(id).replaceAll('$', '');

/** A million ids are often in a format of zeros alone, and padding them is much faster than formatting. */
function showerOf(code: string): NumberFormat['show'] {
  const width = /^0+(?=(_ )?(;@)?$)/.exec(code)?.[0].length;
  return (digits) =>
    width && /^(0|[1-9]\d{0,14})$/.test(digits) ? digits.padStart(width, '0') : format(code, Number(digits)).trim();
}

/** A built-in format has no code in the workbook. */
export function styleOf(id: number, code = builtInCode(id)): Style {
  if (/^(general|@)?$/i.test(code) || !isValidFormat(code)) return undefined;
  const { isDate, maxDecimals, grouped, type } = getFormatInfo(code);
  if (isDate) return 'date';
  return {
    show: showerOf(code),
    decimals: maxDecimals,
    isForQuantities: Boolean(grouped) || type === 'scientific' || type === 'fraction',
  };
}
