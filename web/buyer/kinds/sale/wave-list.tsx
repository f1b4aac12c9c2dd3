import './waves.css';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ShownWave } from '../../../../src/client/browser.js';
import { locale, t } from '../../../shared/language.js';
import { Countdown } from '../../countdown.js';
import { dayOf, hourOf, zoneAt } from '../../times.js';
import type { Timetable } from '../../timetable.js';

interface Props {
  timetable: Timetable;
  viewed?: ShownWave | undefined;
  /** Makes each wave a button. */
  onView?(wave: ShownWave): void;
}

function Slot({ wave, timetable, viewed, onView }: Props & { wave: ShownWave }): JSX.Element {
  const isPresent = wave === timetable.present;
  const [day, endDay] = [dayOf(wave.startsAt), dayOf(wave.endsAt)];
  const today = t('Today', '今天');
  const end = `${endDay === day ? '' : `${endDay ?? today} `}${hourOf(wave.endsAt)}`;
  const content = (
    <>
      <span>{isPresent ? t('On now', '抢购中') : (day ?? today)}</span>
      <b>{hourOf(wave.startsAt)}</b>
      <span>{t(`to ${end}`, `至 ${end}`)}</span>
      {wave.membersOnly && <span class="tag">{t('Members', '会员专场')}</span>}
    </>
  );
  const look = isPresent ? 'slot present' : 'slot';
  return onView ? (
    <button type="button" class={look} aria-pressed={wave === viewed} onClick={() => onView(wave)}>
      {content}
    </button>
  ) : (
    <p class={look}>{content}</p>
  );
}

/** The present wave and those to come. */
export function WaveList(props: Props): JSX.Element | null {
  const { timetable, viewed } = props;
  const { present, later } = timetable;
  const waves = present ? [present, ...later] : later;
  const [first, next] = [waves[0], later[0]];
  // There can be 200, and the page is drawn again with each change of stock.
  const slots = useMemo(
    () =>
      waves.map((wave) => (
        <li key={wave.id}>
          <Slot {...props} wave={wave} />
        </li>
      )),
    [timetable, viewed, locale(), first && dayOf(first.startsAt)],
  );
  if (!first) return null;
  const zone = zoneAt(first.startsAt);
  return (
    <section class="card waves">
      <div class="row">
        <h2>
          {t('Waves', '场次')} <small>{t(`Times in ${zone}`, `时区 ${zone}`)}</small>
        </h2>
        {present && next && (
          <p class="note deadline">
            {t('Next in ', '距下一场 ')}
            <Countdown to={next.startsAt} />
          </p>
        )}
      </div>
      <ol tabIndex={props.onView ? undefined : 0}>{slots}</ol>
    </section>
  );
}
