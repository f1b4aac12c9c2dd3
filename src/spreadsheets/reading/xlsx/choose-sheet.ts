import { unreadable } from '../faults.js';
import { headRows, type IsHeading, isFilled, type TakeRow, textOf } from '../rows.js';

export type ReadSheet = (path: string, take: TakeRow, hasEnough?: () => boolean) => Promise<void>;

/** The sheet whose first rows have the most headings, so that covers and notes are passed over. None if all are empty. */
export async function chooseSheet(paths: string[], read: ReadSheet, isHeading: IsHeading): Promise<string | undefined> {
  const sheets: { path: string; headings: number }[] = [];
  for (const path of paths) {
    const counts: number[] = [];
    const hasEnough = (): boolean => counts.length === headRows;
    const count: TakeRow = ({ cells }) => {
      if (!hasEnough() && cells.some(isFilled)) counts.push(cells.map(textOf).filter(isHeading).length);
    };
    await read(path, count, hasEnough);
    if (counts.length > 0) sheets.push({ path, headings: Math.max(...counts) });
  }
  const [best, second] = sheets.sort((one, other) => other.headings - one.headings);
  if (second && second.headings === best?.headings)
    throw unreadable('several_sheets', 'More than one sheet could be the one to read. Delete or hide the others.');
  return best?.path;
}
