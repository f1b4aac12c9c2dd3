import { isAscii } from 'node:buffer';
import { analyse } from 'chardet';
import { chunksOf } from '../scratch-file.js';
import { notATable, unreadable } from './faults.js';

const encodings = ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'GB18030'];

/**
 * Bytes of which a sample must have some, for its reading to be trusted. A character or two prove nothing: 陆平 in GBK
 * is also `½ƽ` in UTF-8, and `Müller` in Windows-1252 is also `M黮ler` in GBK.
 */
const proofs: Record<string, RegExp[]> = {
  'UTF-8': [
    // The byte-order mark, or another byte that no common Chinese character has.
    /[\x80-\xa0\xe0-\xff]/,
    // Accents in a Latin word.
    /[A-Za-z](\xc3[^\xb7])+(?![\x80-\xff])|(?<![\x80-\xff])\xc3[^\xb7][a-z]/,
    // `£9`, `¥9`, `Runner®` and `30°`.
    /\xc2[\xa3\xa5] ?\d|\w\xc2[\xae\xb0]/,
  ],
  // Two Chinese characters together, or one that is no part of a Latin word.
  GB18030: [/[\x80-\xff]{3}/, /(?<![A-Za-z])[\x80-\xff]{2}(?![A-Za-z])/],
};

const inDoubt = 'This text can be read in more than one encoding. Save the file as CSV UTF-8, with a mark, or as xlsx.';

/** ASCII is the same in UTF-8 and GBK, so it says nothing. */
function sampleOf(fd: number): Buffer {
  for (const chunk of chunksOf(fd)) if (!isAscii(chunk)) return chunk;
  return chunksOf(fd).next().value ?? Buffer.alloc(0);
}

/** Bytes that do not fit the encoding become U+FFFD. */
export function* decodeText(fd: number): Generator<string, void> {
  const sample = sampleOf(fd);
  const encoding = analyse(sample).find(({ name }) => encodings.includes(name))?.name ?? 'UTF-8';
  if (sample.includes('\0\0') && !encoding.startsWith('UTF-16')) throw notATable();
  const bytes = sample.toString('latin1');
  if (!isAscii(sample) && proofs[encoding]?.every((proof) => !proof.test(bytes)))
    throw unreadable('bad_encoding', inDoubt);
  const decoder = new TextDecoder(encoding);
  for (const chunk of chunksOf(fd)) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
