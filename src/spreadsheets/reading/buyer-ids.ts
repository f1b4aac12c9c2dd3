import { writeFileSync } from 'node:fs';
import type { AudienceImport } from '../../protocol/imports.js';
import { limits } from '../../protocol/limits.js';
import { Faults, Flaw, unreadable } from './faults.js';
import { fitsHeadings, isFurniture } from './headings.js';
import { findIdColumn, isIdHeading } from './id-column.js';
import { readTable } from './read-table.js';
import { isFilled, textOf } from './rows.js';
import { readId } from './text-cells.js';

const sampleSize = 10;
const idsPerWrite = 2000;

/** Writes the ids to `idsFd`, one to a line. */
export async function readBuyerIds(
  fd: number,
  { column, idsFd }: { column: string | undefined; idsFd: number },
): Promise<AudienceImport> {
  const faults = new Faults();
  const found: AudienceImport = { rows: 0, sample: [], column: null };
  let unwritten = '';

  function write(): void {
    writeFileSync(idsFd, unwritten);
    unwritten = '';
  }

  function keep(id: string, line: number): void {
    if (++found.rows > limits.audienceSize)
      throw unreadable('too_many_rows', `An audience has ${limits.audienceSize} buyers at most.`, line);
    if (found.rows <= sampleSize) found.sample.push(id);
    unwritten += `${id}\n`;
    if (found.rows % idsPerWrite === 0) write();
  }

  await readTable(fd, {
    isHeading: (text) => isIdHeading(text, column),
    begin(head) {
      const { place, headings, width } = findIdColumn(head, column);
      found.column = textOf(headings?.cells[place]).slice(0, 128).toWellFormed() || null;
      // In a single column, any text may be an id.
      const table = headings && headings.cells.filter(isFilled).length > 1 ? headings : undefined;
      return (row) => {
        if (row.line <= (headings?.line ?? 0) || (table && isFurniture(row, table, place))) return;
        if (!fitsHeadings(row, width, faults)) return;
        const id = readId(row.cells[place]);
        if (id instanceof Flaw) faults.inCell(row, place, 'buyerId', id);
        else keep(id, row.line);
      };
    },
  });
  faults.throwIfAny();
  // An unfilled template must not empty an audience.
  if (found.rows === 0) throw unreadable('empty_file', 'The file has a heading, but no ids.');
  write();
  return found;
}
