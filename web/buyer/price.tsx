import type { JSX } from 'preact';
import { money } from '../shared/figures.js';

/** An amount with its whole units set large. */
export function Price({ amount, currency }: { amount: number; currency: string }): JSX.Element {
  const [, sign, whole, fraction] = /^(\D*)([\d,]+)(.*)$/.exec(money(amount, currency)) as string[];
  return (
    <span class="price">
      {sign}
      <b>{whole}</b>
      {fraction}
    </span>
  );
}
