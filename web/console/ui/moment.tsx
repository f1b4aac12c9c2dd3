import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useRedraw } from '../../shared/use-redraw.js';
import { dateAndTime, fromNow } from '../time-zones.js';

function FromNow({ at }: { at: string }): JSX.Element {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, 1000);
    return () => clearInterval(timer);
  }, []);
  return <small class="faint">{fromNow(at)}</small>;
}

export const Moment = ({ at, zone }: { at: string; zone?: string }): JSX.Element => (
  <>
    {dateAndTime(at, zone)}
    <FromNow at={at} />
  </>
);
