import type { FileColumn, FileField, FileSource } from '../../protocol/file-source.js';
import type { FileChoices } from '../../protocol/imports.js';
import { frame, ruler } from '../text-marks.js';
import { withSource } from '../with-source.js';
import { Faults, Unreadable, unreadable } from './faults.js';
import { openRows } from './open-rows.js';
import { excerptOf, headRows, type IsHeading, isFilled, letterOf, mostColumns, type Row, textOf } from './rows.js';

export interface Table {
  /** Absent from a bare list. */
  headings: Row | undefined;
  columns: { field: FileField; place: number }[];
  /** Is called for each row under the headings. False if it passes the row over. */
  take(row: Row): boolean;
  /** Throws if there are faults. */
  end(): void;
}

export interface TableReader {
  isHeading: IsHeading;
  /** Is shown the first rows, of which there is at least one. If it adds a fault, no row is taken. */
  begin(head: Row[], faults: Faults): Table;
}

function describeColumns({ headings, columns }: Table, head: Row[]): FileColumn[] {
  const below = head.filter(({ line }) => line > (headings?.line ?? 0));
  const width = Math.max(...head.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, place) => ({
    letter: letterOf(place),
    heading: excerptOf(headings?.cells[place]) || null,
    example: excerptOf(below.map(({ cells }) => cells[place]).find(isFilled)) || null,
    readAs: columns.filter((column) => column.place === place).map(({ field }) => field),
  })).filter(({ heading, example }) => heading !== null || example !== null);
}

/** The separator may have cut it into cells. Few rows start as one does. */
const isRuler = ({ cells }: Row, first: string): boolean => /^\W/.test(first) && ruler.test(cells.map(textOf).join(''));

const hiddenRows = (count: number): Unreadable =>
  unreadable('hidden_rows', `The sheet hides ${count} of its rows. Say whether to skip or include hidden rows.`);

/** Goes through the rows that are not empty. A refusal says how the file was read, as the answer does. */
export async function readTable(fd: number, choices: FileChoices, reader: TableReader): Promise<FileSource> {
  const { encoding, read } = openRows(fd, choices.encoding);
  const source: FileSource = { encoding, columns: [], hiddenRows: 0, rowsPassedOver: 0 };
  const faults = new Faults();
  const head: Row[] = [];
  let table: Table | undefined;

  function take(row: Row, { headings, take }: Table): void {
    if (row.line <= (headings?.line ?? 0)) return;
    if (row.isHidden) source.hiddenRows++;
    if ((row.isHidden && choices.hiddenRows !== 'include') || !take(row)) source.rowsPassedOver++;
  }

  function endHead(): Table {
    if (head.length === 0) throw unreadable('empty_file', 'The file is empty.');
    const wide = head.find(({ cells }) => cells.length > mostColumns);
    if (wide) throw unreadable('line_too_long', `A row may have ${mostColumns} cells at most.`, wide.line);
    const begun = reader.begin(head, faults);
    source.columns = describeColumns(begun, head);
    faults.throwIfAny();
    for (const row of head) take(row, begun);
    return begun;
  }

  function onRow(row: Row): void {
    const place = row.cells.findIndex(isFilled);
    const first = textOf(row.cells[place]);
    if (place < 0 || (frame.test(first) && row.cells.findLastIndex(isFilled) === place)) return;
    if (isRuler(row, first)) Object.assign(head.at(-1) ?? {}, { isUnderlined: true });
    else if (table) take(row, table);
    else if (head.push(row) === headRows) table = endHead();
  }

  try {
    await read(reader.isHeading, onRow);
    table ??= endHead();
    if (source.hiddenRows > 0 && choices.hiddenRows === undefined) throw hiddenRows(source.hiddenRows);
    table.end();
    return source;
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(withSource(error.refusal, source)) : error;
  }
}
