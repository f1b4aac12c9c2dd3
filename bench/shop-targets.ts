import { figureOf, type Target } from './case.js';
import type { Trial } from './trial.js';

/** Whatever the crowd does. */
export function shopTargets(trial: Trial): Target[] {
  const under = (must: number) => ({ unit: ' ms', bound: 'under', must }) as const;
  const slowestCall: Target = {
    title: `${trial.title}: the slowest call of the shop or the console`,
    value: (read) =>
      Math.max(
        ...(['slowestPaymentMs', 'slowestReadMs', 'slowestConsoleMs'] as const).map((name) => read(trial, name)),
      ),
    ...under(1000),
  };
  return [slowestCall, figureOf(`${trial.title}: the latest webhook`, [trial, 'webhookLagMs'], under(2000))];
}
