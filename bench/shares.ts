import { type Case, ratio, type Target } from './case.js';
import type { FigureName } from './figures.js';
import { floor, winsOf } from './flash-sale.js';
import type { Trial } from './trial.js';

/** A case that runs one workload on Onrush, and gives its rate as a percentage of the plain flash sale's. */
export function shareOfFlashSale(
  fields: Omit<Trial, 'design' | 'database'>,
  mustPercent?: number,
  figure: FigureName = 'ordersPerSecond',
): Case {
  return (database) => {
    const plain = winsOf('onrush', database);
    const trial: Trial = { ...fields, design: 'onrush', database };
    const goal = { unit: '%', must: mustPercent } as const;
    return {
      trials: [plain, trial],
      targets: [ratio(`${trial.title} ÷ plain wins`, [trial, figure], [plain, 'ordersPerSecond'], goal)],
    };
  };
}

/** A case that runs one workload on Onrush, and gives its answers as a percentage of the floor's. */
export function shareOfFloor(fields: Omit<Trial, 'design' | 'database'>, goal: Pick<Target, 'must' | 'aim'>): Case {
  return (database) => {
    const trial: Trial = { ...fields, design: 'onrush', database };
    const share = ratio(`${trial.title} ÷ floor`, [trial, 'answersPerSecond'], [floor, 'answersPerSecond'], {
      unit: '%',
      ...goal,
    });
    return { trials: [floor, trial], targets: [share] };
  };
}
