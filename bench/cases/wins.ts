import { type Case, ratio, type Target } from '../case.js';
import { type DesignName, designTitles } from '../designs.js';
import { floor, winsOf } from '../flash-sale.js';

export const wins: Case = (database) => {
  const onrush = winsOf('onrush', database);
  const onSqlite = database === 'sqlite';
  const rivals: DesignName[] = onSqlite ? ['conditional-update'] : ['row-lock', 'conditional-update', 'redis-queue'];
  const against = (rival: DesignName): Target =>
    ratio(
      `Wins ÷ ${designTitles[rival]}`,
      [onrush, 'ordersPerSecond'],
      [winsOf(rival, database), 'ordersPerSecond'],
      rival === 'redis-queue' ? { must: 3, aim: 4 } : {},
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
