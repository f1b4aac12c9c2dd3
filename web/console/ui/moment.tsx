import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import { dateAndTime, fromNow } from '../time-zones.js';

function FromNow({ at }: { at: string }): JSX.Element {
  const [, redraw] = useReducer<number, void>((times) => times + 1, 0);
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
