import { Parser } from 'saxen';
import { type Entry, fromFdPromise, type ZipFile } from 'yauzl';
import { limits } from '../../../protocol/limits.js';
import { decodeText, encodingOf } from '../decode-text.js';
import { tooLarge, unreadable } from '../faults.js';

/** Names come without their prefixes. */
export interface XmlListener {
  open(name: string, attributes: () => Record<string, string | undefined>): void;
  close?(name: string): void;
  text?(text: string): void;
}

const mostParts = 10_000;

/** The parser keeps every tag that is open. A real workbook nests about a dozen. */
const mostDepth = 100;

/** A part is UTF-8 or UTF-16, and its opening tag shows which. */
const encodingOfPart = (start: Buffer) => encodingOf(start.subarray(0, 32));

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The parser decodes only references of 16 bits. */
const withAstralCharacters = (xml: string): string =>
  xml.replace(/&#(x[\da-f]{5}|\d{5,6});/gi, (reference, digits) => {
    const code = Number(`0${digits}`);
    return code > 0xffff ? String.fromCodePoint(code) : reference;
  });

/** The parts of a workbook. The unzipper holds each to the size that the directory states. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(fd: number): Promise<Archive> {
    const zip = await fromFdPromise(fd, { autoClose: false });
    if (zip.entryCount > mostParts) throw tooLarge(`A workbook may have ${mostParts} parts at most.`);
    const entries = new Map<string, Entry>();
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted())
        throw unreadable('encrypted_workbook', 'This file is encrypted. Save a copy with no password.');
      bytes += entry.uncompressedSize;
      entries.set(entry.fileName.toLowerCase(), entry);
    }
    if (bytes > limits.unpackedBytes)
      throw tooLarge(`A workbook may unpack to ${limits.unpackedBytes / 2 ** 20} MiB at most. Save it as CSV.`);
    return new Archive(zip, entries);
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  async read(path: string, listener: XmlListener, hasEnough?: () => boolean): Promise<void> {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw new Error(`${path.slice(0, 128)} is missing`);
    let lengthSinceTag = 0;
    let depth = 0;
    const parser = new Parser()
      .on('openTag', (name, attributes) => {
        lengthSinceTag = 0;
        if (++depth > mostDepth) throw new Error(`its tags nest more than ${mostDepth} deep`);
        listener.open(localName(name), attributes);
      })
      .on('closeTag', (name) => {
        depth--;
        listener.close?.(localName(name));
      })
      .on('cdata', (text) => listener.text?.(text))
      .on('text', (text, decode) => listener.text?.(text.includes('&') ? decode(withAstralCharacters(text)) : text));
    for await (const xml of decodeText(await this.zip.openReadStreamPromise(entry), encodingOfPart)) {
      // The parser keeps an unfinished tag or text, and goes over it again with each chunk.
      lengthSinceTag += xml.length;
      if (lengthSinceTag > limits.rowLength) throw new Error('a cell does not end');
      parser.write(xml);
      if (hasEnough?.()) return;
    }
    parser.end();
  }
}
