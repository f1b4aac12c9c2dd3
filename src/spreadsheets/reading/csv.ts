import { Readable } from 'node:stream';
import Papa from 'papaparse';
import type { Encoding } from '../../protocol/file-source.js';
import { limits } from '../../protocol/limits.js';
import { ruler } from '../text-marks.js';
import { chunksOf } from './chunks.js';
import { decodeText } from './decode-text.js';
import { notATable, unreadable } from './faults.js';
import { headRows, type IsHeading, type TakeRow } from './rows.js';

const usualSeparators = [',', '\t', ';'];
/** These are common within ids, so only headings, or the rulers of a drawn table, can show that they are separators. */
const rareSeparators = ['|', '│', '，'];

/** Web pages that are named .xls, XML, JSON, PDF and RTF would each pass for a list of ids. */
const otherFormat = /^\s*(<(\?xml|!doctype|html|table|meta)|%PDF-|MIME-Version:|\{\s*["\\]|\[\s*["{\n]|\[\d+[,\]])/i;
/** Pictures and archives have a control character among their first bytes. A NUL may be a stray one. */
const binaryStart = /^.{0,15}[^\P{Cc}\0\s]/su;

/** A file may mix the three. */
async function* withOneLineEnd(pieces: AsyncIterable<string>): AsyncGenerator<string, void> {
  let afterReturn = false;
  for await (const piece of pieces) {
    yield (afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece).replace(/\r\n?/g, '\n');
    afterReturn = piece.endsWith('\r');
  }
}

/** The one that brings out the most headings. Counting cells alone is misled by title rows and decimal commas. */
function separatorOf(start: string, isHeading: IsHeading): string {
  const isDrawn = start.split('\n', headRows).some((line) => ruler.test(line) && /[+|┬┼├]/.test(line));
  const trials = [...usualSeparators, ...rareSeparators].map((delimiter) => {
    const options = { delimiter, newline: '\n', skipEmptyLines: 'greedy' } as const;
    const rows = Papa.parse<string[]>(start, options).data.slice(0, headRows);
    const counts = rows.map((cells) => cells.filter(isHeading).length);
    const headings = Math.max(0, ...counts);
    const isLikely = isDrawn ? /[|│]/.test(delimiter) : usualSeparators.includes(delimiter);
    const divided = isLikely ? rows.filter((cells) => cells.length > 1).length : 0;
    return { delimiter, headings, width: headings > 0 ? (rows[counts.indexOf(headings)]?.length ?? 0) : divided };
  });
  return trials.sort((one, other) => other.headings - one.headings || other.width - one.width)[0]?.delimiter as string;
}

export async function readCsv(fd: number, encoding: Encoding, isHeading: IsHeading, take: TakeRow): Promise<void> {
  const pieces = withOneLineEnd(decodeText(chunksOf(fd), () => encoding));
  const start = (await pieces.next()).value ?? '';
  if (otherFormat.test(start) || binaryStart.test(start)) throw notATable();
  const separator = separatorOf(start, isHeading);
  let line = 0;
  let charactersRead = 0;

  function takeChunk({ data, errors, meta }: Papa.ParseResult<string[]>): void {
    const broken = errors[0]?.row;
    data.forEach((cells, place) => {
      line++;
      if (place === broken)
        throw unreadable('bad_quotes', 'A quotation mark is not closed, or has text after its closing mark.', line);
      take({ line, cells, separator });
    });
    if (charactersRead - meta.cursor > limits.rowLength)
      throw unreadable('line_too_long', 'This row does not end. Look for a quotation mark left open.', line + 1);
  }

  async function* whole(): AsyncGenerator<string> {
    yield start;
    yield* pieces;
  }

  const text = Readable.from(whole()).on('data', (piece: string) => {
    charactersRead += piece.length;
  });
  await new Promise((complete, error) =>
    Papa.parse<string[]>(text, { delimiter: separator, newline: '\n', chunk: takeChunk, complete, error }),
  );
}
