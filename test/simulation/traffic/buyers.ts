import type { Random } from '../../support/random.js';

/** They are in every campaign, so few of them can ever be erased. */
export const regulars = ['alice', 'Alice', 'alice ', '李雷', '7', '07', ...'bcdefghijklmno'];

const guestsAtOnce = 2;
const visitMs = 20_000;

/** Each comes only to the campaigns of one stretch of time. One's id may begin another's, and has what `LIKE` reads. */
export const guests = Array.from({ length: 12 }, (_, number) => `guest_%"${number}`);

export const buyerIds = [...regulars, ...guests];

export const guestAt = (random: Random, time: number): string =>
  guests[(Math.floor(time / visitMs) * guestsAtOnce + random.between(1, guestsAtOnce)) % guests.length] as string;
