/**
 * A waiting room is one row, and a number for each buyer in the order of arrival. Those who came before the start get
 * shuffled places, and the rest keep their numbers. A front moves along the places at the rate of admission, and whoever
 * it has passed may have a pass. It moves by the clock alone: nothing is written as it goes, and it waits for nobody.
 */
import { randomInt } from 'node:crypto';
import type { Standing } from '../../protocol/protection.js';
import type { Conditions } from '../../rules/claims/entry.js';
import { shuffled } from './shuffle.js';

export interface Room {
  campaignId: string;
  size: number;
  /** How many came before the start, and the seed of their shuffle. Null until the start. */
  early: number | null;
  seed: number | null;
  startsAt: number;
  endsAt: number;
  /** Places a second. 0 while nobody is admitted. */
  rate: number;
  /** In thousandths of a place, at `frontAt`. */
  front: number;
  frontAt: number;
}

/** An empty line lets in as many at once as it would in this time. */
const burstMs = 100;

const longestRetrySeconds = 30;

const frontOf = ({ front, rate, frontAt }: Room, now: number): number => front + rate * Math.max(0, now - frontAt);

const rateUnder = ({ halted, stock, protection }: Conditions): number =>
  halted || stock !== 'available' ? 0 : (protection?.waitingRoom?.admitPerSecond ?? 0);

export const emptyRoom = (campaignId: string, conditions: Conditions): Room => {
  const { now, startsAt, endsAt } = conditions;
  const frontAt = Math.max(now, startsAt);
  return {
    campaignId,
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

export const isOutdated = (room: Room, conditions: Conditions): boolean =>
  room.rate !== rateUnder(conditions) ||
  room.startsAt !== conditions.startsAt ||
  room.endsAt !== conditions.endsAt ||
  (room.early === null && conditions.now >= conditions.startsAt);

/** The room as it is now under these conditions, ready for arrivals. */
export function broughtUpToDate(room: Room, conditions: Conditions, now: number): Room {
  const { startsAt, endsAt } = conditions;
  const rate = rateUnder(conditions);
  // Time in which nobody waited is no credit for a crowd that comes later.
  const front = Math.min(frontOf(room, now), room.size * 1000 + rate * burstMs);
  const shuffle = room.early === null && now >= startsAt && { early: room.size, seed: randomInt(2 ** 31) };
  return { ...room, ...shuffle, startsAt, endsAt, rate, front, frontAt: Math.max(now, startsAt) };
}

const retryAfter = (seconds: number): number => Math.min(Math.max(1, Math.ceil(seconds)), longestRetrySeconds);

export function standingOf(room: Room, number: number, conditions: Conditions, now: number): Standing | 'admitted' {
  const { early, seed, rate } = room;
  const still = { estimatedSeconds: null, retryAfterSeconds: retryAfter((conditions.startsAt - now) / 1000) };
  if (early === null || seed === null) return { state: 'not_started', position: room.size, ...still };

  const place = number < early ? shuffled(number, early, seed) : number;
  const ahead = place - frontOf(room, now) / 1000;
  const position = Math.max(1, Math.ceil(ahead));
  if (now < conditions.startsAt) return { state: 'not_started', position, ...still };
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
