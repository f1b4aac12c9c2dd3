/**
 * The project's own reader, as no library keeps an import of a million rows under 300 MB. Streaming one, exceljs 4,
 * excelts 5 and xlstream 2 each take over 900 MB, and fail in a heap of 200 MB. This takes about 120 MB.
 */

import { posix } from 'node:path';
import { notATable, Unreadable, unreadable } from '../faults.js';
import type { IsHeading, TakeRow } from '../rows.js';
import { Archive } from './archive.js';
import { chooseSheet, type ReadSheet } from './choose-sheet.js';
import { readNumberFormats } from './number-formats.js';
import { readSharedStrings } from './shared-strings.js';
import { isTrue, type Shared, sheetListener } from './sheet.js';

const mostListed = 10_000;

/** The attributes of each element of one name. */
async function listElements(archive: Archive, path: string, wanted: string) {
  const elements: Record<string, string | undefined>[] = [];
  await archive.read(path, {
    open(name, attributes) {
      if (name === wanted && elements.push(attributes()) > mostListed) throw new Error('it has too many parts');
    },
  });
  return elements;
}

/** The parts that a part refers to. The archive's own part is the empty path. */
async function relationsOf(archive: Archive, path: string) {
  const { dir, base } = posix.parse(path);
  const list = posix.join(dir, '_rels', `${base}.rels`);
  const elements = archive.has(list) ? await listElements(archive, list, 'Relationship') : [];
  return elements.map(({ Id: id, Type = '', Target = '' }) => ({
    id,
    type: posix.basename(Type),
    path: posix.resolve('/', dir, Target).slice(1),
  }));
}

async function readArchive(archive: Archive, isHeading: IsHeading, take: TakeRow): Promise<void> {
  const workbook = (await relationsOf(archive, '')).find(({ type }) => type === 'officeDocument')?.path;
  if (!workbook?.endsWith('.xml')) throw notATable();
  const sheets = await listElements(archive, workbook, 'sheet');
  if (sheets.length === 0) throw notATable();
  const parts = await relationsOf(archive, workbook);
  const pathOf = (wanted: string) => parts.find(({ type, path }) => type === wanted && archive.has(path))?.path;
  const [{ fullCalcOnLoad, calcMode, calcOnSave = 'true' } = {}] = await listElements(archive, workbook, 'calcPr');
  const shared: Shared = {
    sharedString: await readSharedStrings(archive, pathOf('sharedStrings')),
    numberCell: await readNumberFormats(archive, pathOf('styles')),
    awaitsCalculation: isTrue(fullCalcOnLoad) || (calcMode === 'manual' && !isTrue(calcOnSave)),
  };

  const pathsOf = (areShown: boolean): string[] =>
    sheets
      .filter(({ state = 'visible' }) => (state === 'visible') === areShown)
      .map((sheet) => Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1])
      .flatMap((wanted) => parts.find(({ id, type }) => id === wanted && type === 'worksheet')?.path ?? []);
  const read: ReadSheet = (path, onRow, hasEnough) => archive.read(path, sheetListener(shared, onRow), hasEnough);
  const path = await chooseSheet({ shown: pathsOf(true), hidden: pathsOf(false) }, read, isHeading);
  if (path !== undefined) await read(path, take);
}

/** Reads one of its sheets, as a stream. */
export async function readWorkbook(fd: number, isHeading: IsHeading, take: TakeRow): Promise<void> {
  try {
    await readArchive(await Archive.open(fd), isHeading, take);
  } catch (error) {
    // A failure of this machine, such as a full disk, is not the file's.
    if (error instanceof Unreadable || 'syscall' in (error as Error)) throw error;
    throw unreadable(
      'damaged_workbook',
      `The workbook is damaged (${(error as Error).message.slice(0, 200)}). Save it again.`,
    );
  }
}
