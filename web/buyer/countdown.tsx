import type { JSX } from 'preact';
import { clock } from '../shared/figures.js';
import { t } from '../shared/language.js';
import { secondsUntil, useClock } from './server-clock.js';

const daySeconds = 86_400;

/** `tiled` sets hours, minutes and seconds each on a tile. */
export function Countdown({ to, tiled }: { to: string; tiled?: boolean }): JSX.Element {
  const seconds = useClock(() => secondsUntil(to));
  const days = Math.floor(seconds / daySeconds);
  const rest = clock(seconds % daySeconds);
  const full = (rest.length === 5 ? `0:${rest}` : rest).padStart(8, '0');
  const tiles = full.split(/(:)/).map((part) => (part === ':' ? part : <b>{part}</b>));
  return (
    <span role="timer" class={tiled ? 'countdown tiled' : 'countdown'}>
      {days > 0 && t(`${days}d `, `${days}天 `)}
      {tiled ? tiles : days > 0 ? full : rest}
    </span>
  );
}
