import { limits } from '../../../../../src/protocol/limits.js';
import { dayAfter, toWallClock } from '../../../time-zones.js';
import type { Reader, Values } from '../../../ui/reader.js';

export interface Slot {
  startsAt: string;
  endsAt: string;
}

/** Twice a day for a week, from tomorrow. */
export function slotDefaults(zone: string): Values {
  const firstDay = dayAfter(toWallClock(Date.now(), zone).slice(0, 10));
  return { firstDay, lastDay: dayAfter(firstDay, 6), slots: '10:00, 20:00', slotMinutes: '60' };
}

function readTimesOfDay(read: Reader): string[] {
  const times = read
    .text('slots')
    .normalize('NFKC')
    .split(/[\s,;、]+/)
    .filter(Boolean)
    .map((time) => time.padStart(5, '0'));
  if (times.length > 0 && times.every((time) => /^([01]\d|2[0-3]):[0-5]\d$/.test(time)))
    return [...new Set(times)].sort();
  return read.refuse('slots', ['Write times such as 10:00, 20:30.', '请按 10:00, 20:30 的格式填写。'], []);
}

/** Each day is counted in the form's zone, so 20:00 stays 20:00 when clocks change. */
export function readSlots(read: Reader): Slot[] {
  const [firstDay, lastDay] = [read.text('firstDay'), read.text('lastDay')];
  const times = readTimesOfDay(read);
  const seconds = read.minutes('slotMinutes');
  if (![firstDay, lastDay].every((day) => day.length === 10) || lastDay < firstDay)
    return read.refuse('lastDay', ['Must not be before the first day.', '不能早于首日。'], []);

  const slots: Slot[] = [];
  for (let day = firstDay; day <= lastDay && times.length > 0; day = dayAfter(day)) {
    for (const time of times) {
      const startsAt = read.instant('slots', `${day}T${time}`);
      if (!startsAt) return [];
      const endsAt = new Date(Date.parse(startsAt) + seconds * 1000).toISOString();
      if (startsAt < (slots.at(-1)?.endsAt ?? ''))
        return read.refuse(
          'slotMinutes',
          ['Each slot must end before the next starts.', '每场须在下一场开始前结束。'],
          [],
        );
      slots.push({ startsAt, endsAt });
    }
    if (slots.length > limits.waves)
      return read.refuse(
        'lastDay',
        [`That makes more than ${limits.waves} slots.`, `场次不能超过 ${limits.waves} 个。`],
        [],
      );
  }
  return slots;
}
