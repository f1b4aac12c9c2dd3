import type { RuntimeName } from '../../test/support/servers/runtimes.js';
import type { Target } from '../case.js';
import { type DatabaseName, databaseTitles } from '../databases.js';
import { formatNumber, markdownTable } from './markdown.js';
import { runtimeTitle } from './runtime-title.js';

function verdict({ bound, must, aim }: Target, value: number): string {
  if (must === undefined) return '';
  const reaches = (goal: number) => (bound === 'under' ? value < goal : value >= goal);
  if (!reaches(must)) return 'missed';
  if (aim === undefined) return 'met';
  return reaches(aim) ? 'met, aim too' : 'met, aim missed';
}

const goalCell = ({ bound, unit }: Target, goal?: number) =>
  goal === undefined ? '' : `${bound === 'under' ? '<' : '≥'} ${goal}${unit}`;

export function targetsTable(
  targets: (Target & { database: DatabaseName; runtime: RuntimeName; measured: number })[],
): string {
  const rows = targets.flatMap((target) => {
    const value = target.measured;
    if (Number.isNaN(value)) return [];
    const goals = [target.must, target.aim].map((goal) => goalCell(target, goal));
    const measured = `${formatNumber(value)}${target.unit}`;
    return [
      [
        target.title,
        databaseTitles[target.database],
        runtimeTitle(target.runtime),
        measured,
        ...goals,
        verdict(target, value),
      ],
    ];
  });
  const numbers = ['Measured', 'Must', 'Aim'].map((title) => ({ title, numeric: true }));
  return markdownTable(
    [{ title: 'Onrush' }, { title: 'Database' }, { title: 'Runtime' }, ...numbers, { title: 'Result' }],
    rows,
  );
}
