import type { Event } from '../protocol/events.js';
import type { Book } from './book.js';
import type { Campaign } from './campaigns/campaign.js';
import type { Item } from './campaigns/item.js';
import type { RequestKey } from './campaigns/request-key.js';
import type { Team } from './group-buy/team.js';
import type { Order } from './orders/order.js';
import type { Payment } from './orders/payment.js';
import type { Refund } from './orders/refund.js';

/** Chance comes from outside, so that the rules stay functions of their arguments. */
export interface Chance {
  /** An id that sorts after those made before it in the batch, and cannot be guessed. */
  newId(now: number): string;
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
}

/** The records of one table that a batch must write. */
export class Changes<Record> {
  readonly added = new Set<Record>();
  readonly changed = new Set<Record>();

  add(record: Record): void {
    this.added.add(record);
  }

  change(record: Record): void {
    if (!this.added.has(record)) this.changed.add(record);
  }
}

/** What the commands of one transaction see, and what they have decided so far. */
export class Batch {
  readonly books = new Map<string, Book>();
  readonly knownKeys: RequestKey[] = [];

  readonly campaigns = new Changes<Campaign>();
  readonly items = new Changes<Item>();
  readonly orders = new Changes<Order>();
  readonly teams = new Changes<Team>();
  readonly payments = new Changes<Payment>();
  readonly refunds = new Changes<Refund>();
  readonly requestKeys = new Changes<RequestKey>();
  readonly events: [type: Event['type'], data: Event['data']][] = [];

  constructor(
    readonly now: number,
    readonly chance: Chance,
  ) {}

  newId(): string {
    return this.chance.newId(this.now);
  }

  announce(type: Event['type'], data: Event['data']): void {
    this.events.push([type, data]);
  }
}
