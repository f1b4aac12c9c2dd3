import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import type { PageState } from '../../page-state.js';
import type { Sale } from './sale.js';
import { LockOutWarning } from './unpaid-limit.js';
import type { Choice } from './use-choice.js';

/** What a tap on the button below it would order. */
export function ChoiceSummary({ page, choice }: { page: PageState<Sale>; choice: Choice }): JSX.Element | null {
  const { total, quantity, shortfall } = choice;
  if (total === undefined) return null;
  const units = count(quantity);
  return (
    <div class="summary" role="status">
      <LockOutWarning page={page} atStake={1} />
      {shortfall && <p class="warning">{t(...shortfall)}</p>}
      <p class="row line total">
        <span>{t(`Total for ${units}`, `共 ${units} 件，合计`)}</span>
        <Money amount={total} currency={page.campaign.currency} />
      </p>
    </div>
  );
}
