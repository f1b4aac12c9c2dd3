import type { FileHandle } from 'node:fs/promises';
import type { Audiences } from '../audiences/audiences.js';
import type { AudienceView } from '../protocol/audiences.js';
import type { AudienceFileChoices, AudienceImport } from '../protocol/imports.js';
import { limits } from '../protocol/limits.js';
import { Refusal } from '../protocol/problems.js';
import { readUpload, type Upload } from './read-upload.js';
import { withScratchFile } from './scratch-file.js';

export interface AudienceImportOptions extends AudienceFileChoices {
  preview?: boolean;
  onProgress?(stored: number, rows: number): void;
}

/** Each slice is sorted in one go. Large ones are stored in half the time, but a file's parser has taken the memory. */
const sliceSizes = { ofFile: 10_000, ofBody: 100_000 };

async function* slicesOf(
  ids: FileHandle,
  sliceSize: number,
  onStored?: (count: number) => void,
): AsyncGenerator<string[]> {
  const slice: string[] = [];
  let unfinished = '';
  let stored = 0;
  for await (const text of ids.createReadStream({ start: 0, encoding: 'utf8', autoClose: false })) {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() as string;
    for (const id of lines) slice.push(id);
    if (slice.length < sliceSize) continue;
    stored += slice.length;
    yield slice.splice(0);
    onStored?.(stored);
  }
  yield slice;
}

/** Checks the whole file, setting its ids aside, before any is stored. */
export function importAudience(
  audiences: Audiences,
  id: string,
  upload: Upload,
  { preview, onProgress, ...choices }: AudienceImportOptions,
): Promise<AudienceImport | Refusal> {
  return withScratchFile(async (ids) => {
    const found = await readUpload(upload, limits.audienceBodyBytes, 'readBuyerIds', { ...choices, idsFd: ids.fd });
    if (found instanceof Refusal || preview) return found;
    const slices = slicesOf(ids, sliceSizes.ofFile, (stored) => onProgress?.(stored, found.rows));
    return { ...found, audience: await audiences.replace(id, slices) };
  });
}

/** Likewise for ids that come in slices, so that a fault at the end of millions is told at once. */
export function replaceAudience(
  audiences: Audiences,
  id: string,
  slices: AsyncIterable<string[]>,
): Promise<AudienceView> {
  return withScratchFile(async (ids) => {
    for await (const slice of slices) await ids.appendFile(slice.map((buyerId) => `${buyerId}\n`).join(''));
    return audiences.replace(id, slicesOf(ids, sliceSizes.ofBody));
  });
}
