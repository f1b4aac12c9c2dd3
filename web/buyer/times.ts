import { locale } from '../shared/language.js';

/** In the device's zone, which every time names. */
const timeFormat = (more: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(locale(), { hour: 'numeric', minute: '2-digit', timeZoneName: 'short', ...more });

export const timeOfDay = (time: string): string => timeFormat({ second: '2-digit' }).format(new Date(time));

export const dayAndTime = (time: string): string =>
  timeFormat({ year: 'numeric', month: 'short', day: 'numeric' }).format(new Date(time));

/** In the largest unit that it is a whole number of. */
export function duration(seconds: number): string {
  const units = [
    ['hour', 3600],
    ['minute', 60],
    ['second', 1],
  ] as const;
  const [unit, size] = units.find(([, size]) => seconds % size === 0) as (typeof units)[number];
  return (seconds / size).toLocaleString(locale(), { style: 'unit', unit, unitDisplay: 'long' });
}
