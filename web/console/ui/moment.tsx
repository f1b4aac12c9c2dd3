import type { JSX } from 'preact';
import { dateAndTime, fromNow } from '../time-zones.js';

export const Moment = ({ at, zone }: { at: string; zone?: string }): JSX.Element => (
  <>
    {dateAndTime(at, zone)}
    <small class="faint">{fromNow(at)}</small>
  </>
);
