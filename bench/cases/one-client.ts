import { type Case, ratio } from '../case.js';
import type { DesignName } from '../designs.js';
import { flashSale } from '../flash-sale.js';
import type { Trial, Workload } from '../trial.js';

const workload: Workload = async (run) => ({ ...(await flashSale(run)), connections: 1 });

export const oneClient: Case = (database) => {
  const trialOf = (design: DesignName): Trial => ({ title: 'One client', design, database, workload });
  const [rival, onrush] = [trialOf('conditional-update'), trialOf('onrush')];
  const goal = { bound: 'under', must: 1.5 } as const;
  return {
    trials: [rival, onrush],
    targets: [ratio("One client's p50 ÷ Conditional update's", [onrush, 'p50Ms'], [rival, 'p50Ms'], goal)],
  };
};
