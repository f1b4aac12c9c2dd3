import type { RuntimeName } from '../test/support/servers/runtimes.js';
import type { DatabaseName } from './databases.js';
import type { FigureName } from './figures.js';
import type { Trial } from './trial.js';

/** A figure over a trial's runs, by default the median. NaN if it was not measured, which leaves its targets out. */
export type ReadFigure = (trial: Trial, figure: FigureName, summarise?: (values: number[]) => number) => number;

export interface Target {
  title: string;
  value(read: ReadFigure): number;
  unit: '×' | '%' | ' MB' | ' s' | ' ms' | '/s' | '';
  bound: 'at least' | 'under';
  /** Absent for a ratio that is only reported. */
  must?: number;
  aim?: number;
}

/** What to run on one database, and what to hold the figures to. `scale` shrinks the sizes that a case fixes. */
export type Case = (
  database: DatabaseName,
  scale: number,
  runtime?: RuntimeName,
) => { trials: Trial[]; targets: Target[] };

type Reading = [Trial, FigureName];

export function ratio(title: string, over: Reading, under: Reading, goal: Partial<Target> = {}): Target {
  const factor = goal.unit === '%' ? 100 : 1;
  return { title, value: (read) => (factor * read(...over)) / read(...under), unit: '×', bound: 'at least', ...goal };
}

/** A target for one of a trial's own figures. */
export function figureOf(
  title: string,
  [trial, figure]: Reading,
  goal: Pick<Target, 'unit' | 'bound' | 'must' | 'aim'>,
): Target {
  return { title, value: (read) => read(trial, figure), ...goal };
}
