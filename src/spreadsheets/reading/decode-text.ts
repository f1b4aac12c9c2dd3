import { pipeline, Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { chunksOf } from '../scratch-file.js';
import { notATable, unreadable } from './faults.js';

const maxBytes = 256 * 1024;

const selfChecking = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'];

/** Bytes that do not fit the encoding become U+FFFD. iconv-lite is held at 0.7, as 1 reads all UTF-16 as little-endian. */
export function decodeText(fd: number): AsyncIterable<string> {
  const [sample = Buffer.alloc(0)] = chunksOf(fd, maxBytes + 1);
  // Any bytes pass for Windows-1252, so it is a candidate only if the sample is the whole file.
  const includeEncodings = sample.length > maxBytes ? selfChecking : [...selfChecking, 'cp1252'];
  const options = { includeEncodings, maxBytes, noMatchEncoding: 'utf-8', ignoreThreshold: true };
  const [encoding, runnerUp] = chardet.detectAll(sample, options).map((found) => found.encoding);
  if (!encoding) throw notATable();
  // A few Chinese characters often score below the accented letters that their bytes also spell.
  if (encoding === 'Windows-1252' && runnerUp === 'GB18030')
    throw unreadable('bad_encoding', 'This text could be GBK or Windows-1252. Save the file as CSV UTF-8, or as xlsx.');
  const bytes = Readable.from(chunksOf(fd), { objectMode: false });
  // A failure reaches whoever reads the text.
  return pipeline(bytes, iconv.decodeStream(encoding), () => {}) as AsyncIterable<string>;
}
