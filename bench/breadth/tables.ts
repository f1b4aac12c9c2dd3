import { groupBy } from '../../src/toolkit/group-by.js';
import { markdownTable } from '../report/markdown.js';

export interface Timing {
  title: string;
  times: Map<string, number>;
}

const format = (ms: number): string => ms.toLocaleString('en', { maximumFractionDigits: ms < 10 ? 1 : 0 });

/** A row for each group of probes, with the time of the group's slowest. */
function table(timings: Timing[], groupOf: (title: string) => string): string {
  const groups = groupBy([...(timings[0]?.times.keys() ?? [])], groupOf);
  const rows = [...groups].map(([group, titles]) => [
    titles.length > 1 ? `${group} (slowest of ${titles.length})` : group,
    ...timings.map(({ times }) => format(Math.max(...titles.map((title) => times.get(title) as number)))),
  ]);
  return markdownTable([{ title: 'Milliseconds' }, ...timings.map(({ title }) => ({ title, numeric: true }))], rows);
}

export const summaryTable = (timings: Timing[]): string =>
  table(timings, (title) => (title.startsWith('Sweep') ? 'Sweeps' : title.replace(/\?.*/, '')));

export const fullTable = (timings: Timing[]): string => table(timings, (title) => title);
