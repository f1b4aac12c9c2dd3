import type { FieldError } from '../../protocol/file-faults.js';
import { decimalsOf } from '../../protocol/minor-units.js';
import { cellFault } from './faults.js';
import { markInDoubt, partsOf, twoWays } from './number-cells.js';
import type { Row } from './rows.js';

/** `5,000` is five thousand only if the file has no decimal commas, and any of its rows may show that it has. */
export class DecimalMarks {
  readonly #seen = new Set<string>();
  readonly #takenForThousands: { mark: string; error: FieldError }[] = [];
  #hasSemicolons = false;

  constructor(private readonly currency: string) {}

  /** For a cell that was read as a number. */
  note(row: Row, place: number, field: string): void {
    const cell = row.cells[place];
    if (typeof cell !== 'string') return;
    this.#hasSemicolons = row.separator === ';';
    const { digits } = partsOf(cell);
    const mark = field === 'stock' || decimalsOf(this.currency) < 3 ? twoWays.exec(digits)?.[1] : undefined;
    if (mark) this.#takenForThousands.push({ mark, error: cellFault(row, place, field, markInDoubt(digits)) });
    else if (!/([.,]).*\1/.test(digits)) this.#seen.add(/([.,])\d+$/.exec(digits)?.[1] ?? '');
  }

  doubts(): FieldError[] {
    // A spreadsheet saves with semicolons where the comma is the decimal mark.
    if (this.#hasSemicolons && !this.#seen.has('.')) this.#seen.add(',');
    return this.#takenForThousands.filter(({ mark }) => this.#seen.has(mark)).map(({ error }) => error);
  }
}
