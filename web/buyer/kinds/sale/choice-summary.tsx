import type { JSX } from 'preact';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import type { PageState } from '../../page-state.js';
import { isCatalogue, isFree, nameOf, type Sale } from './sale.js';
import { LockOutWarning } from './unpaid-limit.js';
import type { Choice } from './use-choice.js';

/** What a tap on the button below it would order. */
export function ChoiceSummary({ page, choice }: { page: PageState<Sale>; choice: Choice }): JSX.Element | null {
  const { item, wave, total, quantity, shortfall } = choice;
  if (total === undefined) return null;
  const units = count(quantity);
  return (
    <div class="summary" role="status">
      {!isFree(page.campaign) && <LockOutWarning page={page} atStake={1} />}
      {shortfall && <p class="warning">{t(...shortfall)}</p>}
      {wave?.membersOnly && !choice.team && (
        <p class="note">{t('This wave is for members only.', '本场为会员专场，仅限会员购买。')}</p>
      )}
      {item && isCatalogue(page.campaign) && <bdi class="picked">{nameOf(item)}</bdi>}
      <p class="row line total">
        <span>
          {item?.isByEntry
            ? t(`Total for ${units}, if you get it`, `共 ${units} 件，获得后应付`)
            : t(`Total for ${units}`, `共 ${units} 件，合计`)}
        </span>
        {isFree(page.campaign) ? (
          <b class="money">{t('Free', '免费')}</b>
        ) : (
          <Money amount={total} currency={page.campaign.currency} />
        )}
      </p>
    </div>
  );
}
