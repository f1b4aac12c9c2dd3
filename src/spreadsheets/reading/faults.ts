import type { FieldError, FileFault } from '../../protocol/file-faults.js';
import { limits } from '../../protocol/limits.js';
import { invalidFile, Refusal } from '../../protocol/problems.js';
import { excerptOf, letterOf, type Row } from './rows.js';

/** Ends the reading of a file. */
export class Unreadable extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
  }
}

export const unreadable = (fault: FileFault, message: string, line?: number): Unreadable =>
  new Unreadable(invalidFile([{ path: '', fault, message, line }]));

export const tooLarge = (detail: string): Unreadable => new Unreadable(new Refusal('too_large', detail));

export const notATable = (): Unreadable =>
  unreadable('not_a_table', 'This is neither CSV nor an xlsx workbook. Save it as one of those.');

/** What is wrong with a cell, in place of its value. */
export class Flaw {
  constructor(
    readonly fault: FileFault,
    readonly message: string,
  ) {}
}

export function cellFault({ line, cells }: Row, place: number, path: string, { fault, message }: Flaw): FieldError {
  return { path, message, line, column: letterOf(place), fault, value: excerptOf(cells[place]) };
}

/** Gathers the faults of rows, so that one attempt shows many. */
export class Faults {
  readonly #errors: FieldError[] = [];

  add(error: FieldError): void {
    this.#errors.push(error);
    if (this.#errors.length >= limits.fileFaults) this.throwIfAny();
  }

  inCell(row: Row, place: number, path: string, flaw: Flaw): undefined {
    this.add(cellFault(row, place, path, flaw));
  }

  throwIfAny(): void {
    if (this.#errors.length > 0) throw new Unreadable(invalidFile(this.#errors));
  }
}
