import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import type { Encoding } from '../../protocol/file-source.js';

/**
 * The encodings that are read unaided, the preferred first, each with the detector's name for it and the confidence
 * that it needs. The detector's own ranking would let a thousand ASCII ids outvote their Chinese heading. One stray
 * NUL gives UTF-16 a confidence of 20.
 */
const detected: [encoding: Encoding, name: string, confidence: number][] = [
  ['utf-16le', 'UTF-16LE', 50],
  ['utf-16be', 'UTF-16BE', 50],
  ['utf-8', 'UTF-8', 0],
  ['gb18030', 'GB18030', 0],
];

export function encodingOf(start: Buffer): Encoding {
  const matches = analyse(start);
  const fits = (name: string, least: number) => matches.some((it) => it.name === name && it.confidence >= least);
  return detected.find(([, name, least]) => fits(name, least))?.[0] ?? 'windows-1252';
}

/** Drops a byte-order mark. Bytes that do not fit the encoding become U+FFFD. */
export async function* decodeText(
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
  encodingFor: (start: Buffer) => Encoding,
): AsyncGenerator<string, void> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= iconv.getDecoder(encodingFor(chunk));
    yield decoder.write(chunk);
  }
  yield decoder?.end() ?? '';
}
