import { dayMs } from '../protocol/time.js';
import { localTimesIn } from '../spreadsheets/local-times.js';
import { quarterMs, startOfQuarter } from './sales-sums.js';

/** `to` is not part of it. */
export interface Span {
  from: number;
  to: number;
}

/** A day is 23 to 25 hours long where the clocks change, and may begin at 01:00, so its ends are searched for. */
export class Calendar {
  readonly #localTime: ReturnType<typeof localTimesIn>;

  constructor(timeZone: string) {
    this.#localTime = localTimesIn(timeZone);
  }

  /** Such as `2027-06-18`. */
  dayOf(time: number): string {
    return this.#localTime(new Date(time).toISOString()).slice(0, 10);
  }

  /** The first quarter of the day that is so many `days` after that of `time`. */
  startOfDay(time: number, days: number): number {
    const wanted = new Date(Date.parse(this.dayOf(time)) + days * dayMs);
    const day = wanted.toISOString().slice(0, 10);
    let [before, within] = [wanted.getTime() - dayMs, wanted.getTime() + dayMs];
    while (within - before > quarterMs) {
      const middle = before + startOfQuarter((within - before) / 2);
      if (this.dayOf(middle) < day) before = middle;
      else within = middle;
    }
    return within;
  }

  /** Cuts a span of whole quarters where the days begin. */
  daysIn({ from, to }: Span): (Span & { day: string })[] {
    const days = [];
    for (let start = from; start < to; ) {
      // Some zones once put their clocks back across midnight, so that a day began twice.
      const end = Math.min(Math.max(this.startOfDay(start, 1), start + quarterMs), to);
      days.push({ day: this.dayOf(start), from: start, to: end });
      start = end;
    }
    return days;
  }
}
