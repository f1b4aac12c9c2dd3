import { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { chunksOf } from '../scratch-file.js';
import { notATable, unreadable } from './faults.js';

const maxBytes = 256 * 1024;

const selfChecking = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'];

/** The libraries name the encoding and decode it. Bytes that do not fit it refuse the file. */
export async function* decodeText(fd: number): AsyncGenerator<string> {
  const [sample = Buffer.alloc(0)] = chunksOf(fd, maxBytes + 1);
  // Any bytes pass for Windows-1252, so it is a candidate only if the sample is the whole file.
  const includeEncodings = sample.length > maxBytes ? selfChecking : [...selfChecking, 'cp1252'];
  const { encoding } = chardet.detect(sample, { includeEncodings, maxBytes, noMatchEncoding: 'utf-8' });
  if (encoding === null) throw notATable();
  const bytes = Readable.from(chunksOf(fd), { objectMode: false });
  const text = iconv.decodeStream(encoding, { fatal: true });
  bytes.on('error', (error) => text.destroy(error));
  try {
    yield* bytes.pipe(text) as AsyncIterable<string>;
  } catch (error) {
    if (bytes.errored) throw error;
    throw unreadable('bad_encoding', `The file starts as ${encoding}, but not all of it is. Save it as CSV UTF-8.`);
  }
}
