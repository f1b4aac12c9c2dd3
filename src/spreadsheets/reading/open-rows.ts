import type { Encoding } from '../../protocol/file-source.js';
import { chunksOf } from './chunks.js';
import { encodingOf } from './decode-text.js';
import { unreadable } from './faults.js';
import type { IsHeading, TakeRow } from './rows.js';

export interface RowFile {
  /** Null for a workbook. */
  encoding: Encoding | null;
  read(isHeading: IsHeading, take: TakeRow): Promise<void>;
}

const zipSignature = '504b0304';
/** The container of .xls, and of an xlsx that has a password. */
const compoundFileSignature = 'd0cf11e0a1b11ae1';

const sampleBytes = 256 * 1024;

function refuseCompoundFile(fd: number): never {
  // Entries of its directory are aligned, so none lies across two chunks.
  for (const chunk of chunksOf(fd)) {
    if (chunk.includes('EncryptedPackage', 0, 'utf16le'))
      throw unreadable('encrypted_workbook', 'This workbook is encrypted. Save a copy with no password.');
  }
  throw unreadable('old_excel', 'This file is in an old format, such as .xls or .et. Save it as .xlsx or CSV.');
}

/** The file's first bytes say what it is, whatever its name was. */
export function openRows(fd: number, named: Encoding | undefined): RowFile {
  const [start = Buffer.alloc(0)] = chunksOf(fd, sampleBytes);
  const signature = start.toString('hex', 0, 8);
  if (signature === compoundFileSignature) refuseCompoundFile(fd);
  if (signature.startsWith(zipSignature))
    return { encoding: null, read: async (...rest) => (await import('./xlsx/workbook.js')).readWorkbook(fd, ...rest) };
  const encoding = named ?? encodingOf(start);
  return { encoding, read: async (...rest) => (await import('./csv.js')).readCsv(fd, encoding, ...rest) };
}
