/**
 * A waiting room is one row, and a number for each buyer in the order of arrival. Those who came before the start get
 * shuffled places, and the rest keep their numbers. A front moves along the places at the rate of admission, and whoever
 * it has passed may have a pass. It moves by the clock alone: nothing is written as it goes, and it waits for nobody.
 */

import { randomInt } from 'node:crypto';
import { defineTable, type RowOf } from '../../database/table.js';
import type { Standing } from '../../protocol/protection.js';
import type { Headcount } from '../../protocol/stats.js';
import type { Conditions } from '../../rules/claims/conditions.js';
import { shuffled } from './shuffle.js';

export const rooms = defineTable('onrush_rooms', {
  /** The name of its line, which starts with the campaign's id. */
  campaignId: 'key',
  /** Of the campaign, when the room last took its times and rate from it. */
  version: 'integer',
  size: 'integer',
  /** How many came before the start, and the seed of their shuffle. Null until the start. */
  early: 'integer?',
  seed: 'integer?',
  startsAt: 'integer',
  endsAt: 'integer',
  /** Places a second. 0 while nobody is admitted. */
  rate: 'integer',
  /** In thousandths of a place, at `frontAt`. */
  front: 'integer',
  frontAt: 'integer',
});

export type Room = RowOf<typeof rooms>;

/** An empty line lets in as many at once as it would in this time. */
const burstMs = 100;

const longestRetrySeconds = 30;

const frontOf = ({ front, rate, frontAt }: Room, now: number): number => front + rate * Math.max(0, now - frontAt);

const rateUnder = ({ halted, stock, protection }: Conditions): number =>
  halted || stock !== 'available' ? 0 : (protection?.waitingRoom?.admitPerSecond ?? 0);

export const emptyRoom = (line: string, conditions: Conditions): Room => {
  const { now, version, startsAt, endsAt } = conditions;
  const frontAt = Math.max(now, startsAt);
  return {
    campaignId: line,
    version,
    size: 0,
    early: null,
    seed: null,
    startsAt,
    endsAt,
    rate: rateUnder(conditions),
    front: 0,
    frontAt,
  };
};

/** A request that read the campaign before an edit may get here after one that read it later. */
function termsOf(room: Room, conditions: Conditions): Pick<Room, 'version' | 'startsAt' | 'endsAt' | 'rate'> {
  const { version, startsAt, endsAt } = conditions;
  return version < room.version ? room : { version, startsAt, endsAt, rate: rateUnder(conditions) };
}

export function isOutdated(room: Room, conditions: Conditions): boolean {
  const { startsAt, endsAt, rate } = termsOf(room, conditions);
  const shuffleDue = room.early === null && conditions.now >= startsAt;
  return shuffleDue || rate !== room.rate || startsAt !== room.startsAt || endsAt !== room.endsAt;
}

/** The room as it is now under these conditions, ready for arrivals. */
export function broughtUpToDate(room: Room, conditions: Conditions, now: number): Room {
  const terms = termsOf(room, conditions);
  // Also after a start that was taken back, or being early for the real one would pay.
  if (now < terms.startsAt) return { ...room, ...terms, early: null, seed: null, front: 0, frontAt: terms.startsAt };
  // Time in which nobody waited is no credit for a crowd that comes later.
  const front = Math.min(frontOf(room, now), room.size * 1000 + terms.rate * burstMs);
  const shuffle = room.early === null && { early: room.size, seed: randomInt(2 ** 31) };
  return { ...room, ...terms, ...shuffle, front, frontAt: now };
}

const retryAfter = (seconds: number): number => Math.min(Math.max(1, Math.ceil(seconds)), longestRetrySeconds);

export function standingOf(room: Room, number: number, conditions: Conditions, now: number): Standing | 'admitted' {
  const { early, seed, rate } = room;
  if (early === null || seed === null) {
    const retryAfterSeconds = retryAfter((room.startsAt - now) / 1000);
    return { state: 'not_started', position: room.size, estimatedSeconds: null, retryAfterSeconds };
  }

  const place = number < early ? shuffled(number, early, seed) : number;
  const ahead = place - frontOf(room, now) / 1000;
  const position = Math.max(1, Math.ceil(ahead));
  if (rate > 0 && ahead <= 0) return 'admitted';
  // The further back, the less often it is worth asking.
  const seconds = position / (conditions.protection?.waitingRoom?.admitPerSecond ?? 1);
  if (rate > 0)
    return {
      state: 'waiting',
      position,
      estimatedSeconds: Math.ceil(seconds),
      retryAfterSeconds: retryAfter(seconds / 2),
    };
  const state = conditions.halted ? 'paused' : 'all_held';
  return { state, position, estimatedSeconds: null, retryAfterSeconds: retryAfter(2 + seconds / 2) };
}

export function headcountOf(room: Room, now: number): Headcount {
  const front = frontOf(room, now);
  const hasOpened = room.early !== null && (front > 0 || room.rate > 0);
  const admitted = hasOpened ? Math.min(room.size, Math.floor(front / 1000) + 1) : 0;
  return { waiting: room.size - admitted, admitted };
}
