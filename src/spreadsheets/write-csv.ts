import { markAsText } from './text-marks.js';

const quoted = (text: string): string => (/[",;|，\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export const textCell = (text: string | null | undefined): string => (text ? quoted(markAsText(text)) : '');

/** A column's heading, and how to write its cell. */
export type Column<Row> = [heading: string, cellOf: (row: Row) => string | number];

export interface CsvPiece {
  text: string;
  rows: number;
}

/**
 * One piece for each page, of which there must be at least one. The first piece has the headings, after the
 * byte-order mark without which Excel would not read UTF-8.
 */
export async function* writeCsv<Row>(
  columns: Column<Row>[],
  pages: AsyncIterable<Row[]> | Row[][],
): AsyncGenerator<CsvPiece> {
  let opening = `\ufeff${columns.map(([heading]) => heading).join()}\r\n`;
  for await (const rows of pages) {
    const lines = rows.map((row) => `${columns.map(([, cellOf]) => cellOf(row)).join()}\r\n`);
    yield { text: opening + lines.join(''), rows: rows.length };
    opening = '';
  }
}
