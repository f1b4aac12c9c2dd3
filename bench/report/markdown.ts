export interface Column {
  title: string;
  numeric?: boolean;
}

/** Padded, so that it also reads well in a terminal. */
export function markdownTable(columns: Column[], rows: string[][]): string {
  const titles = columns.map(({ title }) => title);
  const widths = titles.map((title, at) => Math.max(3, title.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const line = (cells: string[]) => {
    const padded = widths.map((width, at) => (cells[at] ?? '')[columns[at]?.numeric ? 'padStart' : 'padEnd'](width));
    return `| ${padded.join(' | ')} |`;
  };
  const rule = widths.map((width, at) => (columns[at]?.numeric ? ':' : '').padStart(width, '-'));
  return [titles, rule, ...rows].map(line).join('\n');
}

export const formatNumber = (value: number) =>
  value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
