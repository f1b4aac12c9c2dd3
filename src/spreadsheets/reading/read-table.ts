import { codeFence } from '../text-marks.js';
import { chunksOf } from './chunks.js';
import { unreadable } from './faults.js';
import { headRows, type IsHeading, isFilled, type Row, type TakeRow, textOf } from './rows.js';

export interface TableReader {
  isHeading: IsHeading;
  /** Is shown the first rows, of which there is at least one. What it gives is then called for every row. */
  begin(head: Row[]): TakeRow;
}

const zipSignature = '504b0304';
/** The container of .xls, and of an xlsx that has a password. */
const compoundFileSignature = 'd0cf11e0a1b11ae1';

function refuseCompoundFile(fd: number): never {
  // Entries of its directory are aligned, so none lies across two chunks.
  for (const chunk of chunksOf(fd)) {
    if (chunk.includes('EncryptedPackage', 0, 'utf16le'))
      throw unreadable('encrypted_workbook', 'This workbook is encrypted. Save a copy with no password.');
  }
  throw unreadable('old_excel', 'This file is in an old format, such as .xls or .et. Save it as .xlsx or CSV.');
}

const isFence = ({ cells, separator }: Row): boolean =>
  separator !== undefined && cells.length === 1 && codeFence.test(textOf(cells[0]));

/** Goes through the rows that are not empty. The file's first bytes say what it is, whatever its name was. */
export async function readTable(fd: number, { isHeading, begin }: TableReader): Promise<void> {
  const head: Row[] = [];
  let take: TakeRow | undefined;

  function endHead(): void {
    take = begin(head);
    for (const row of head) take(row);
  }

  function onRow(row: Row): void {
    if (!row.cells.some(isFilled) || isFence(row)) return;
    if (take) take(row);
    else if (head.push(row) === headRows) endHead();
  }

  const [start] = chunksOf(fd, 8);
  const signature = start?.toString('hex') ?? '';
  if (signature === compoundFileSignature) refuseCompoundFile(fd);
  if (signature.startsWith(zipSignature)) await (await import('./xlsx/workbook.js')).readWorkbook(fd, isHeading, onRow);
  else await (await import('./csv.js')).readCsv(fd, isHeading, onRow);
  if (head.length === 0) throw unreadable('empty_file', 'The file is empty.');
  if (!take) endHead();
}
