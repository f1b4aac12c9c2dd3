import { idFloor, timeOfId } from '../../src/database/sortable-ids.js';
import { dayMs } from '../../src/protocol/time.js';
import { teamSize } from '../shop.js';

/** Made-up ids are a prefix of two days ago, a number, and a letter for their table. They sort by the number. */
const prefix = idFloor(Date.now() - 2 * dayMs).slice(0, 4);
const base = 10_000_000;
const padding = 'x'.repeat(11);

const letters = { campaign: 'c', order: 'o', team: 't', payment: 'p', refund: 'r', entry: 'e', other: 'z' } as const;

type Kind = keyof typeof letters;

export const idOf = (kind: Kind, place: number): string => `${prefix}${base + place}${letters[kind]}${padding}`;

export const sqlIdOf = (kind: Kind, place = 'n'): string =>
  `CONCAT('${prefix}', ${base} + ${place}, '${letters[kind]}${padding}')`;

export const timeOf = (place: number): number => timeOfId(idOf('other', place));

/** Scattered over their index, as real ones are. */
export const buyerOf = (place: number): string => `buyer-${(place * 7919) % 1_000_003}`;

export const sqlBuyerOf = (place = 'n'): string => `CONCAT('buyer-', (${place} * 7919) % 1000003)`;

export const eventEveryMs = 400;

export const ordersOfSmall = 4;

/**
 * Where each part of the history starts, by the number of the order. Four tenths of the orders are in small campaigns,
 * then comes one large group buy, and last one large sale that is in mid-rush.
 */
export function historyOf(orders: number) {
  const campaigns = orders / 10;
  const teams = (orders * 15) / 100 / teamSize;
  const groupFrom = campaigns * ordersOfSmall;
  const saleFrom = groupFrom + teams * teamSize;
  return {
    orders,
    campaigns,
    liveFrom: (campaigns * 98) / 100,
    teams,
    openFrom: (teams * 9) / 10,
    groupFrom,
    saleFrom,
    expiredFrom: (orders * 85) / 100,
    heldFrom: (orders * 90) / 100,
    /** Of events, entries of the activity log and failed deliveries, each. */
    logRows: orders / 5,
  };
}

export type History = ReturnType<typeof historyOf>;
