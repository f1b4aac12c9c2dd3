import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import type { PageState } from '../../page-state.js';
import { isOver } from '../../view.js';
import type { Sale } from './sale.js';

/** How many more orders this buyer can cancel or let lapse. At 0 they are locked out of the sale. */
export function lapsesLeft({ campaign, view }: PageState<Sale & { maxUnpaidHolds?: number | null }>): number {
  const lapsed = view.orders.filter(({ state }) => state === 'expired' || state === 'cancelled');
  return Math.max(0, (campaign.maxUnpaidHolds ?? Number.POSITIVE_INFINITY) - lapsed.length);
}

/** Warns if the buyer would be locked out by leaving `atStake` more orders unpaid. */
export function LockOutWarning({ page, atStake }: { page: PageState<Sale>; atStake: number }): JSX.Element | null {
  const left = lapsesLeft(page);
  if (left === 0 || left > atStake || isOver(page.status)) return null;
  return (
    <p class="warning">
      {left === 1
        ? t(
            'If this order is cancelled or goes unpaid, you cannot order again in this sale.',
            '本单如取消或超时未付款，本场活动将无法再次下单。',
          )
        : t(
            `If ${count(left)} more orders are cancelled or go unpaid, you cannot order again in this sale.`,
            `再有 ${count(left)} 单取消或超时未付款，本场活动将无法再次下单。`,
          )}
    </p>
  );
}
