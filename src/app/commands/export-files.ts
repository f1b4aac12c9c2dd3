import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Audiences } from '../../audiences/audiences.js';
import { exportAudience } from '../../spreadsheets/export-audience.js';
import { exportItems } from '../../spreadsheets/export-items.js';
import { ledgerExports } from '../../spreadsheets/export-ledger.js';
import type { CsvPiece } from '../../spreadsheets/write-csv.js';
import type { Flags } from '../config/config.js';
import { checked, granted, ledgerOn, onDatabase } from './on-database.js';

export interface ExportOptions extends Flags {
  /** Standard output by default. */
  output?: string;
  onProgress(rows: number): void;
}

/** Gives the number of rows. */
async function save(pieces: AsyncIterable<CsvPiece>, { output, onProgress }: ExportOptions): Promise<number> {
  let count = 0;
  async function* texts(): AsyncGenerator<string> {
    for await (const { text, rows } of pieces) {
      yield text;
      count += rows;
      onProgress(count);
    }
  }
  await pipeline(texts, output === undefined ? process.stdout : createWriteStream(output)).catch((error) => {
    // A reader such as `head` has had enough.
    if (error.code !== 'EPIPE') throw new Error(`The export is not complete. ${error.message}`);
  });
  return count;
}

export const exportAudienceFile = (id: string, options: ExportOptions): Promise<number> =>
  onDatabase(options, { readOnly: true }, async (database) =>
    save(granted(await exportAudience(new Audiences(database), id)), options),
  );

export const exportItemFile = (id: string, options: ExportOptions): Promise<number> =>
  onDatabase(options, { readOnly: true }, async (database, derive) =>
    save(granted(await exportItems(ledgerOn(database, derive), id)), options),
  );

export function exportLedgerFile(
  name: keyof typeof ledgerExports,
  filters: object,
  options: ExportOptions,
): Promise<number> {
  const { query, write } = ledgerExports[name];
  const parsed = checked(query, filters);
  return onDatabase(options, { readOnly: true }, (database) => save(write(database, parsed), options));
}
