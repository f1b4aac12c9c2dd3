import { useEffect } from 'preact/hooks';
import { useRedraw } from '../shared/use-redraw.js';

let offsetMs = Number.NEGATIVE_INFINITY;

/**
 * The device's clock is never read. A server's time is late by its journey, so the latest reading is the best, and the
 * page is never ahead of the server: a button that has opened is not refused as too early.
 */
export function setClock(serverTime: string): void {
  offsetMs = Math.max(offsetMs, Date.parse(serverTime) - performance.now());
}

export const serverNow = (): number => performance.now() + offsetMs;

export const secondsUntil = (time: string): number => Math.max(0, Math.ceil((Date.parse(time) - serverNow()) / 1000));

export const isPast = (time: string): boolean => secondsUntil(time) === 0;

/** Gives what `read` makes of the clock, and draws again only when that changes. */
export function useClock<Value extends string | number | boolean>(read: () => Value): Value {
  const value = read();
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(() => read() !== value && redraw(), 50);
    return () => clearInterval(timer);
  });
  return value;
}
