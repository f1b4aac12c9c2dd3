import './teams.css';
import type { JSX } from 'preact';
import type { Team } from '../../../../src/client/browser.js';
import { count } from '../../../shared/figures.js';
import { type Text, t } from '../../../shared/language.js';
import { Countdown } from '../../countdown.js';
import { Icon } from '../../icon.js';
import { linkTo } from '../../link-params.js';
import { isPast, useClock } from '../../server-clock.js';
import { InviteButton } from './invite-button.js';
import { freeSeats } from './use-teams.js';

const mostSeatsDrawn = 10;

function Seats({ team }: { team: Team }): JSX.Element {
  const { paid, held } = team;
  // A team can form with seats to spare.
  const size = team.state === 'formed' ? paid : team.size;
  const seats = Array.from({ length: size > mostSeatsDrawn ? 0 : size }, (_, place) =>
    place < paid ? 'paid' : place < paid + held ? 'held' : 'free',
  );
  return (
    <>
      <div class="seats" aria-hidden="true">
        {seats.map((seat) => (
          <span class={`seat ${seat}`}>{seat === 'free' ? '?' : <Icon name="person" />}</span>
        ))}
      </div>
      <p class="note">
        {t(`${paid} of ${count(size)} paid`, `${count(size)} 人团，${paid} 人已付款`)}
        {held > 0 && t(`, ${held} about to pay`, `，${held} 人待付款`)}
      </p>
    </>
  );
}

function headingOf(team: Team, isOwn: boolean, isLate: boolean): Text {
  const free = count(freeSeats(team));
  if (team.state === 'formed')
    return isOwn ? ['Your team is complete!', '拼团成功！'] : ['This team is already complete', '该团已成团'];
  if (team.state === 'failed') return ['This team did not fill up', '拼团未成功'];
  if (isLate) return ['Time is up for this team', '拼团时间已到'];
  if (freeSeats(team) === 0) return ['Every seat is taken', '已满员，等待成员付款'];
  return isOwn
    ? [`Your team needs ${free} more`, `还差 ${free} 人，快邀请好友`]
    : [`You are invited! ${free} more needed`, `好友邀你拼团，还差 ${free} 人`];
}

export function TeamCard({ team, isOwn = false }: { team: Team; isOwn?: boolean }): JSX.Element {
  const isLate = useClock(() => isPast(team.expiresAt));
  const isOpen = team.state === 'open' && !isLate;
  return (
    <section class={`card team ${team.state}`}>
      <h2 aria-live="polite">{t(...headingOf(team, isOwn, isLate))}</h2>
      {isOpen && (
        <p class="deadline">
          {t('Closes in ', '剩余时间 ')}
          <Countdown to={team.expiresAt} />
        </p>
      )}
      {team.state === 'failed' ? (
        <p class="note">{t('Everyone who paid gets their money back.', '已付款的成员将获得全额退款。')}</p>
      ) : (
        <Seats team={team} />
      )}
      {isOwn && isOpen && freeSeats(team) > 0 && (
        <div class="share">
          <input
            readOnly
            value={linkTo(team.id)}
            aria-label={t('Link to this team', '拼团链接')}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <InviteButton small teamId={team.id} />
        </div>
      )}
    </section>
  );
}
