import type { JSX } from 'preact';
import type { Team } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { t } from '../../../shared/language.js';
import { Countdown } from '../../countdown.js';
import { Icon } from '../../icon.js';
import { freeSeats } from './use-teams.js';

export function OpenTeams({ teams, onJoin }: { teams: Team[]; onJoin(teamId: string): void }): JSX.Element {
  return (
    <section class="card">
      <h2>{t('Teams you can join now', '这些团可直接参与')}</h2>
      <ul class="entries">
        {teams.map((team) => (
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
            </p>
            <button type="button" class="button small" onClick={() => onJoin(team.id)}>
              {t('Join', '去参团')}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
