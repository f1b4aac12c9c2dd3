import { locale, t } from '../shared/language.js';
import { serverNow } from './server-clock.js';

const formats = new Map<string, Intl.DateTimeFormat>();

/** In the device's zone. Formats are kept, as a long list needs the same few again and again. */
function formatFor(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = locale() + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale(), options);
  formats.set(key, format);
  return format;
}

const withZone = (time: string, more: Intl.DateTimeFormatOptions): string =>
  formatFor({ hour: 'numeric', minute: '2-digit', timeZoneName: 'short', ...more }).format(new Date(time));

export const timeOfDay = (time: string): string => withZone(time, { second: '2-digit' });

export const dayAndTime = (time: string): string => withZone(time, { year: 'numeric', month: 'short', day: 'numeric' });

export const hourOf = (time: string): string =>
  formatFor({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }).format(new Date(time));

/** Nothing for today. */
export const dayOf = (time: string): string | undefined =>
  new Date(time).toDateString() === new Date(serverNow()).toDateString()
    ? undefined
    : formatFor({ month: 'short', day: 'numeric' }).format(new Date(time));

/** "at 20:00", or "on Nov 11 at 20:00". The list of waves names the zone. */
export function atTime(time: string): string {
  const [day, hour] = [dayOf(time), hourOf(time)];
  return day ? t(`on ${day} at ${hour}`, `${day} ${hour}`) : t(`at ${hour}`, hour);
}

export const zoneAt = (time: string): string | undefined =>
  formatFor({ timeZoneName: 'short' })
    .formatToParts(new Date(time))
    .find(({ type }) => type === 'timeZoneName')?.value;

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
