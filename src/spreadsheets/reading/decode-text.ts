import { pipeline, Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { chunksOf } from './chunks.js';
import { notATable, unreadable } from './faults.js';

const maxBytes = 256 * 1024;

const includeEncodings = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030', 'cp1252'];

/** Bytes that do not fit the encoding become U+FFFD. iconv-lite is held at 0.7, as 1 reads all UTF-16 as little-endian. */
export function decodeText(fd: number): AsyncIterable<string> {
  const [start = Buffer.alloc(0)] = chunksOf(fd, maxBytes + 1);
  // Only the lines that are not plain ASCII, or a thousand ids would outvote their Chinese heading.
  const sample = Buffer.from((start.toString('latin1').match(/^.*[^\t-~].*/gm) ?? []).join('\n'), 'latin1');
  const { encoding } = chardet.detect(sample, { includeEncodings, maxBytes });
  if (!encoding) throw notATable();
  // Any bytes pass for Windows-1252, so it is believed only of a whole file that cannot be GBK.
  if (encoding === 'Windows-1252' && (start.length > maxBytes || !iconv.decode(sample, 'gb18030').includes('\ufffd')))
    throw unreadable('bad_encoding', 'This text could be GBK or Windows-1252. Save the file as CSV UTF-8, or as xlsx.');
  const bytes = Readable.from(chunksOf(fd), { objectMode: false });
  // A failure reaches whoever reads the text.
  return pipeline(bytes, iconv.decodeStream(encoding), () => {}) as AsyncIterable<string>;
}
