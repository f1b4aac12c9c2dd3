import { randomBytes } from 'node:crypto';

// An id is 28 lower-case letters and digits: the time (9), a count within that millisecond (3), and 64 random bits.

const randomLength = 16;
const countLimit = 36 ** 3;

let randomDigits = '';
let digitsUsed = 0;
let prefixMs = -1;
let prefix = '';
let count = 0;

/** Sorts after every id made before this time, and before every id made at or after it. */
export const idFloor = (ms: number): string => ms.toString(36).padStart(9, '0');

export function newId(ms: number): string {
  if (ms !== prefixMs) {
    prefixMs = ms;
    prefix = idFloor(ms);
    count = 0;
  }
  if (digitsUsed === randomDigits.length) {
    randomDigits = randomBytes(256 * randomLength).toString('hex');
    digitsUsed = 0;
  }
  const place = (count++ % countLimit).toString(36).padStart(3, '0');
  digitsUsed += randomLength;
  return prefix + place + randomDigits.slice(digitsUsed - randomLength, digitsUsed);
}
