import type { Event } from '../protocol/events.js';
import type { Records } from './records/records.js';

/** Chance comes from outside, so that the rules stay functions of their arguments. */
export interface Chance {
  /** An id that sorts after those made before it in the batch, and cannot be guessed. */
  newId(now: number): string;
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
}

export type Announcement = [type: Event['type'], data: Event['data']];

/** One transaction. The rules change its records in place, and the ledger stores whatever is new or differs. */
export class Batch {
  /** Whether each audience that a command names exists. Those that do are locked. */
  readonly namedAudiences = new Map<string, boolean>();
  readonly events: Announcement[] = [];
  /** The campaigns in which units came free. */
  readonly restocked = new Set<string>();

  constructor(
    readonly now: number,
    readonly chance: Chance,
    readonly records: Records,
  ) {}

  newId(): string {
    return this.chance.newId(this.now);
  }

  announce(type: Event['type'], data: Event['data']): void {
    this.events.push([type, data]);
  }
}
