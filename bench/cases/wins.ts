import type { RuntimeName } from '../../test/support/servers/runtimes.js';
import { type Case, ratio, type Target } from '../case.js';
import { type DesignName, designTitles } from '../designs.js';
import { floor, winsOf } from '../flash-sale.js';

function goalAgainst(rival: DesignName, runtime?: RuntimeName): Partial<Target> {
  const isNewest = runtime === 'node26';
  if (rival === 'tuned-queue') return isNewest ? { must: 2.2, aim: 2.5 } : { must: 1.9, aim: 2.2 };
  return rival === 'released' && isNewest ? { must: 1.8, aim: 2.2 } : {};
}

export const wins: Case = (database, _, runtime) => {
  const onrush = winsOf('onrush', database);
  const onSqlite = database === 'sqlite';
  const rivals: DesignName[] = onSqlite
    ? ['conditional-update', 'released']
    : ['row-lock', 'conditional-update', 'unit-rows', 'redis-queue', 'tuned-queue', 'released'];
  const against = (rival: DesignName): Target =>
    ratio(
      `Wins ÷ ${designTitles[rival]}`,
      [onrush, 'ordersPerSecond'],
      [winsOf(rival, database), 'ordersPerSecond'],
      goalAgainst(rival, runtime),
    );
  return {
    trials: [floor, ...rivals.map((rival) => winsOf(rival, database)), onrush],
    targets: [
      ...rivals.map(against),
      ratio('Wins ÷ floor', [onrush, 'ordersPerSecond'], [floor, 'answersPerSecond'], {
        unit: '%',
        ...(onSqlite && { must: 75, aim: 90 }),
      }),
    ],
  };
};
