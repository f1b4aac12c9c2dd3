import { limits } from '../../../protocol/limits.js';
import { unreadable } from '../faults.js';
import { type Cell, mostColumns, placeOf, type TakeRow } from '../rows.js';
import type { XmlListener } from './archive.js';
import { CellText } from './cell-text.js';
import type { NumberCell } from './number-formats.js';
import type { SharedString } from './shared-strings.js';

/** What a sheet's cells need from the rest of their workbook. */
export interface Shared {
  sharedString: SharedString;
  numberCell: NumberCell;
  /** The stored results of its formulas may be stand-ins, such as 0, or those of a template's old inputs. */
  awaitsCalculation: boolean;
}

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

export function sheetListener({ sharedString, numberCell, awaitsCalculation }: Shared, take: TakeRow): XmlListener {
  const text = new CellText();
  let line = 0;
  let cells: Cell[] = [];
  let rowLength = 0;
  let isHidden = false;
  let place = -1;
  let cell: Record<string, string | undefined> = {};
  let hasFormula = false;

  function cellOf(value: string): Cell {
    const { t: type = 'n', s: style = 0 } = cell;
    if (hasFormula && awaitsCalculation) return { type: 'error', text: value };
    if (type === 'str' || type === 'inlineStr') return value;
    if (value === '') return hasFormula ? { type: 'error', text: '' } : '';
    if (type === 's') return sharedString(/^\s*\d+\s*$/.test(value) ? Number(value) : -1);
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    if (type === 'n') return numberCell(value, Number(style));
    return { type: type === 'd' ? 'date' : 'error', text: value };
  }

  function endCell(): void {
    const value = cellOf(text.take());
    if (value === '') return;
    if (!(place >= 0 && place < mostColumns)) throw new Error('a cell lies outside its sheet');
    rowLength += (typeof value === 'string' ? value : value.text).length;
    if (rowLength > limits.rowLength) throw unreadable('line_too_long', 'This row has too much text.', line);
    cells[place] = value;
  }

  return {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        place = cell.r === undefined ? place + 1 : placeOf(cell.r);
        hasFormula = false;
      } else if (name === 'row') {
        const { r: number = '', hidden } = attributes();
        line = Math.max(line + 1, Number.parseInt(number, 10) || 0);
        if (!Number.isSafeInteger(line)) throw new Error('a row lies outside its sheet');
        [cells, rowLength, place, isHidden] = [[], 0, -1, isTrue(hidden)];
      } else if (name === 'f') hasFormula = true;
      text.open(name);
    },
    text: (piece) => text.add(piece),
    close(name) {
      text.close(name);
      if (name === 'c') endCell();
      else if (name === 'row') take({ line, cells, isHidden });
    },
  };
}
