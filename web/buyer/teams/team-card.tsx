import './teams.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Team } from '../../../src/client/browser.js';
import { count } from '../../shared/figures.js';
import { type Text, t } from '../../shared/language.js';
import { Countdown } from '../countdown.js';
import { Icon } from '../icon.js';
import { isPast, useClock } from '../server-clock.js';
import { linkTo } from '../visit.js';
import { freeSeats } from './use-teams.js';

const mostSeatsDrawn = 10;

function Seats({ team: { size, paid, held } }: { team: Team }): JSX.Element {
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

/** The link is shown too, as a chat app's browser may offer neither sharing nor the clipboard. */
function Share({ team, title }: { team: Team; title: string }): JSX.Element {
  const [hint, setHint] = useState<Text>();
  const field = useRef<HTMLInputElement>(null);
  const url = linkTo(team.id);
  async function share(): Promise<void> {
    try {
      if (navigator.share) return await navigator.share({ title, url });
      await navigator.clipboard.writeText(url);
      setHint(['Link copied. Send it to your friends.', '链接已复制，快发给好友吧。']);
    } catch {
      field.current?.select();
      setHint(['Copy this link, and send it to your friends.', '请复制链接发给好友。']);
    }
  }
  return (
    <>
      <div class="share">
        <input
          ref={field}
          readOnly
          value={url}
          aria-label={t('Link to this team', '拼团链接')}
          onFocus={() => field.current?.select()}
        />
        <button type="button" class="button small" onClick={share}>
          {t('Invite friends', '邀请好友')}
        </button>
      </div>
      <p class="note" role="status">
        {hint && t(...hint)}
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

export function TeamCard({ team, title, isOwn = false }: { team: Team; title: string; isOwn?: boolean }): JSX.Element {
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
      {isOwn && isOpen && freeSeats(team) > 0 && <Share team={team} title={title} />}
    </section>
  );
}
