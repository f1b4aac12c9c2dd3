import { dayAfter } from '../../time-zones.js';
import type { Reader } from '../../ui/reader.js';

const mostSlots = 200;

export interface Slot {
  startsAt: string;
  endsAt: string;
  /** Tells one campaign's id from the next, such as `-20270618-2000`. */
  suffix: string;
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

/** One slot, unless the form repeats. Each day is counted in the form's zone, so 20:00 stays 20:00 when clocks change. */
export function readSlots(read: Reader): Slot[] {
  if (!read.isOn('repeats'))
    return [{ startsAt: read.instant('startsAt'), endsAt: read.instant('endsAt'), suffix: '' }];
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
      slots.push({ startsAt, endsAt, suffix: `-${day.replaceAll('-', '')}-${time.replace(':', '')}` });
    }
    if (slots.length > mostSlots)
      return read.refuse('lastDay', [`That makes more than ${mostSlots} slots.`, `场次不能超过 ${mostSlots} 个。`], []);
  }
  return slots;
}
