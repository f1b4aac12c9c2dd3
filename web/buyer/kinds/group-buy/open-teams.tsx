import type { JSX } from 'preact';
import type { Team } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Money } from '../../../shared/money.js';
import { Countdown } from '../../countdown.js';
import { Icon } from '../../icon.js';
import type { Deal } from '../sale/deal.js';
import { freeSeats } from './use-teams.js';

interface Props {
  /** A deal for each team. */
  seats: Deal[];
  currency: string;
  onJoin(seat: Deal): void;
}

/** Each has its total, which need not be that of the bar. */
export function OpenTeams({ seats, currency, onJoin }: Props): JSX.Element {
  return (
    <section class="card">
      <h2>{t('Teams you can join now', '这些团可直接参与')}</h2>
      <ul class="entries">
        {seats.map((seat) => {
          const team = seat.team as Team;
          return (
            <li key={team.id}>
              <span class="seat paid">
                <Icon name="person" />
              </span>
              <p>
                {t(`${count(freeSeats(team))} more needed`, `还差 ${count(freeSeats(team))} 人成团`)}
                <small>
                  {t('Closes in ', '剩余 ')}
                  <Countdown to={team.expiresAt} />
                </small>
                {seat.total !== undefined && <Money amount={seat.total} currency={currency} />}
              </p>
              <button type="button" class="button small" onClick={() => onJoin(seat)}>
                {t('Join', '去参团')}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
