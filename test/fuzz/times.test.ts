import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect } from 'vitest';
import { toTimestamp } from '../../src/protocol/time.js';
import { instant } from '../../src/protocol/values.js';
import { Calendar } from '../../src/reports/days.js';
import { localTimesIn } from '../../src/spreadsheets/local-times.js';
import { fuzz, fuzzGrowth, near } from './fuzzing.js';

const times = fc.noBias(fc.integer({ min: Date.UTC(2020, 0), max: Date.UTC(2040, 0) }));
// Days that begin at 01:00, offsets of 45 minutes, a change of half an hour, and both ends of the date line.
const zones = fc.constantFrom(
  'UTC',
  'America/Santiago',
  'America/Havana',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
  'Pacific/Kiritimati',
  'Pacific/Pago_Pago',
);
const zoned = (time: number, zone: string) => Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone);
const written = fc.constantFrom('2027-06-18T20:00:00+08:00', '2028-02-29T23:59:59.999Z', '1970-01-01T00:00-03:30');
const pieces = [...'23456T'];

fuzz('a time comes back from its text, in any zone', 50, fc.tuple(times, zones), ([time, zone]) => {
  expect(instant.parse(toTimestamp(time))).toBe(time);
  expect(instant.parse(zoned(time, zone).toString({ timeZoneName: 'never' }))).toBe(time);
});

fuzz('a time that is taken is the one that Temporal reads', 1000, near(written, pieces), (text) => {
  const { success, data } = instant.safeParse(text);
  // Temporal reads nine decimals at most.
  if (success) expect(data).toBe(Temporal.Instant.from(text.replace(/(\.\d{9})\d+/, '$1')).epochMilliseconds);
});

fuzzGrowth('a time', 30, written, pieces, (text) => instant.safeParse(text));

fuzz(
  "local times and the starts of days are Temporal's",
  50,
  fc.tuple(times, zones, fc.integer({ min: -400, max: 400 })),
  ([time, zone, days]) => {
    const local = zoned(time, zone);
    expect(localTimesIn(zone)(toTimestamp(time))).toBe(local.toString().slice(0, 19).replace('T', ' '));
    expect(new Calendar(zone).startOfDay(time, days)).toBe(
      local.toPlainDate().add({ days }).toZonedDateTime(zone).epochMilliseconds,
    );
  },
);
