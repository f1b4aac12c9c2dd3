import { unreadable } from '../faults.js';
import { headRows, type IsHeading, isFilled, type TakeRow, textOf } from '../rows.js';

export type ReadSheet = (path: string, take: TakeRow, hasEnough?: () => boolean) => Promise<void>;

/** The sheets that are not empty, those with the most headings in their first rows first. */
async function ranked(paths: string[], read: ReadSheet, isHeading: IsHeading) {
  const sheets: { path: string; headings: number }[] = [];
  for (const path of new Set(paths)) {
    const counts: number[] = [];
    const hasEnough = (): boolean => counts.length === headRows;
    const count: TakeRow = ({ cells }) => {
      if (!hasEnough() && cells.some(isFilled)) counts.push(cells.map(textOf).filter(isHeading).length);
    };
    await read(path, count, hasEnough);
    if (counts.length > 0) sheets.push({ path, headings: Math.max(...counts) });
  }
  return sheets.sort((one, other) => other.headings - one.headings);
}

/** Covers and notes are passed over. None if all are empty. */
export async function chooseSheet(
  { shown, hidden }: Record<'shown' | 'hidden', string[]>,
  read: ReadSheet,
  isHeading: IsHeading,
): Promise<string | undefined> {
  const [best, second] = await ranked(shown, read, isHeading);
  if (!best && (await ranked(hidden, read, isHeading)).length > 0)
    throw unreadable('hidden_sheets', 'Only hidden sheets hold anything. Unhide the one to read.');
  if (second && second.headings === best?.headings)
    throw unreadable('several_sheets', 'More than one sheet could be the one to read. Delete or hide the others.');
  return best?.path;
}
