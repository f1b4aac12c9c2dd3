import { writeFileSync } from 'node:fs';
import type { AudienceFileChoices, AudienceImport } from '../../protocol/imports.js';
import { limits } from '../../protocol/limits.js';
import { type Faults, Flaw, unreadable } from './faults.js';
import { findIdColumn, isIdHeading } from './id-column.js';
import { readTable, type Table } from './read-table.js';
import { fitsHeadings, isFurniture, repeatsHeadings } from './row-shapes.js';
import { filledIn, type Row } from './rows.js';
import { readBuyerId } from './text-cells.js';

const sampleSize = 10;
const idsPerWrite = 2000;

/** Writes the ids to `idsFd`, one to a line. */
export async function readBuyerIds(
  fd: number,
  { idsFd, ...choices }: AudienceFileChoices & { idsFd: number },
): Promise<AudienceImport> {
  const sample: string[] = [];
  let rows = 0;
  let unwritten = '';

  function write(): void {
    writeFileSync(idsFd, unwritten);
    unwritten = '';
  }

  function keep(id: string, line: number): void {
    if (++rows > limits.audienceSize)
      throw unreadable('too_many_rows', `An audience has ${limits.audienceSize} buyers at most.`, line);
    if (rows <= sampleSize) sample.push(id);
    unwritten += `${id}\n`;
    if (rows % idsPerWrite === 0) write();
  }

  function begin(head: Row[], faults: Faults): Table {
    const { place = -1, headings, width = Infinity } = findIdColumn(head, choices, faults);
    // In a single column, even "total" may be an id.
    const isPassedOver = headings && filledIn(headings) > 1 ? isFurniture : repeatsHeadings;
    return {
      headings,
      columns: [{ field: 'buyerId', place }],
      take(row) {
        if (headings && isPassedOver(row, headings, place)) return false;
        if (!fitsHeadings(row, width, faults)) return true;
        const id = readBuyerId(row.cells[place]);
        if (id instanceof Flaw) faults.inCell(row, place, 'buyerId', id);
        else keep(id, row.line);
        return true;
      },
      end() {
        faults.throwIfAny();
        // An unfilled template must not empty an audience.
        if (rows === 0) throw unreadable('empty_file', 'The file has a heading, but no ids.');
      },
    };
  }

  const source = await readTable(fd, choices, { isHeading: (text) => isIdHeading(text, choices.column), begin });
  write();
  return { rows, sample, column: source.columns.find(({ readAs }) => readAs.length > 0)?.heading ?? null, source };
}
