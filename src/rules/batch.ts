import { campaignIdOf, type Event } from '../protocol/events.js';
import { isRehearsal } from '../protocol/rehearsals.js';
import type { Book } from './book.js';
import type { RequestKey } from './campaigns/request-key.js';

/** Chance comes from outside, so that the rules stay functions of their arguments. */
export interface Chance {
  /** An id that sorts after those made before it in the batch, and cannot be guessed. */
  newId(now: number): string;
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
}

/** The records of one transaction. The rules change them in place, and the ledger stores whatever is new or differs. */
export class Batch {
  readonly books = new Map<string, Book>();
  readonly requestKeys: RequestKey[] = [];
  /** Those of the audiences that the commands name which exist. They are locked. */
  readonly audienceIds = new Set<string>();
  readonly events: [type: Event['type'], data: Event['data']][] = [];

  constructor(
    readonly now: number,
    readonly chance: Chance,
  ) {}

  newId(): string {
    return this.chance.newId(this.now);
  }

  /** A rehearsal has no events, so nothing that follows the feed can learn of it. */
  announce(type: Event['type'], data: Event['data']): void {
    if (!isRehearsal(campaignIdOf({ data }))) this.events.push([type, data]);
  }
}
