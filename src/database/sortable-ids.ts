import { randomBytes } from 'node:crypto';

// An id is 24 lower-case letters and digits: the time (9), a count within that millisecond (3), and 60 random bits.
// It stands in every index entry of an order, so each character counts.

const randomLength = 12;
const alphabet = Buffer.from('0123456789abcdefghijklmnopqrstuv');
const countLimit = 36 ** 3;

let randomDigits = '';
let digitsUsed = 0;
let prefixMs = -1;
let prefix = '';
let count = 0;

/** Sorts after every id made before this time, and before every id made at or after it. */
export const idFloor = (ms: number): string => ms.toString(36).padStart(9, '0');

export const timeOfId = (id: string): number => Number.parseInt(id.slice(0, 9), 36);

export const oldestFirst = (one: { id: string }, other: { id: string }): number => (one.id < other.id ? -1 : 1);

export function newId(ms: number): string {
  if (ms !== prefixMs) {
    prefixMs = ms;
    prefix = idFloor(ms);
    count = 0;
  }
  if (digitsUsed === randomDigits.length) {
    randomDigits = Buffer.from(randomBytes(256 * randomLength).map((byte) => alphabet[byte % 32] as number)).toString();
    digitsUsed = 0;
  }
  const place = (count++ % countLimit).toString(36).padStart(3, '0');
  digitsUsed += randomLength;
  return prefix + place + randomDigits.slice(digitsUsed - randomLength, digitsUsed);
}
