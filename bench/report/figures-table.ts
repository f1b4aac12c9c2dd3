import { databaseTitles } from '../databases.js';
import { designTitles } from '../designs.js';
import { type FigureName, type Figures, figureTitles, median, valuesOf } from '../figures.js';
import type { PlacedTrial } from '../trial.js';
import { formatNumber, markdownTable } from './markdown.js';
import { runtimeTitle } from './runtime-title.js';

export interface Measured {
  trial: PlacedTrial;
  runs: Figures[];
}

const medianCell = (values: number[]) => (values.length > 0 ? formatNumber(median(values)) : '');

function rangeCell(runs: Figures[]): string {
  const rates = runs.flatMap(
    (figures) => figures.ordersPerSecond ?? figures.answersPerSecond ?? figures.eventsPerSecond ?? [],
  );
  if (rates.length === 0) return '';
  return `${formatNumber(Math.min(...rates))}–${formatNumber(Math.max(...rates))}`;
}

export function figuresTable(measured: Measured[]): string {
  const shown = (Object.entries(figureTitles) as [FigureName, string][]).filter(([name]) =>
    measured.some(({ runs }) => valuesOf(runs, name).length > 0),
  );
  return markdownTable(
    [
      ...['Case', 'Database', 'Runtime', 'Design'].map((title) => ({ title })),
      ...[...shown.map(([, title]) => title), 'Rate, least–most'].map((title) => ({ title, numeric: true })),
    ],
    measured.map(({ trial, runs }) => [
      trial.title,
      trial.database ? databaseTitles[trial.database] : '',
      runtimeTitle(trial.runtime),
      designTitles[trial.design],
      ...shown.map(([name]) => medianCell(valuesOf(runs, name))),
      rangeCell(runs),
    ]),
  );
}
