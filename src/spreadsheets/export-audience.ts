import type { Audiences } from '../audiences/audiences.js';
import { Refusal } from '../protocol/problems.js';
import { type CsvPiece, textCell, writeCsv } from './write-csv.js';

export async function exportAudience(audiences: Audiences, id: string): Promise<AsyncGenerator<CsvPiece> | Refusal> {
  const pages = await audiences.members(id);
  return pages instanceof Refusal ? pages : writeCsv<string>([['buyerId', textCell]], pages);
}
