import type { FindRows } from '../../database/bulk.js';
import type { Cell, Statement } from '../../database/statement.js';
import type { Batch } from '../../rules/batch.js';
import type { Book } from '../../rules/book.js';
import type { Needs } from '../../rules/command.js';
import type { Order } from '../../rules/orders/order.js';
import type { Refund } from '../../rules/orders/refund.js';
import type { Lookups } from '../lookups.js';
import type { Round } from './round.js';

/** Finds those of the buyers who are in the audience. */
export type FindMembers = (audienceId: string, buyerIds: string[]) => Statement<string>;

export type Topic = Exclude<keyof Needs, 'outline' | 'book' | 'membership'>;

/** The records that a batch's commands have asked for, gathered into one statement for each topic. */
export class WantedRecords {
  #keys: Partial<Record<Topic, Cell[][]>> = {};
  readonly #audiences = new Map<string, { asked: Set<string>; waiting: string[]; members: Set<string> }>();

  add(topic: Topic, key: Cell[]): void {
    const keys = this.#keys[topic];
    if (keys) keys.push(key);
    else this.#keys[topic] = [key];
  }

  addMembership(audienceId: string, buyerId: string): void {
    let audience = this.#audiences.get(audienceId);
    if (!audience) {
      audience = { asked: new Set(), waiting: [], members: new Set() };
      this.#audiences.set(audienceId, audience);
    }
    if (audience.asked.has(buyerId)) return;
    audience.asked.add(buyerId);
    audience.waiting.push(buyerId);
  }

  membersOf(audienceId: string): ReadonlySet<string> | undefined {
    return this.#audiences.get(audienceId)?.members;
  }

  /** Moves what is still to be read into the round. The batch must exist by the time that rows come back. */
  moveInto(round: Round, lookups: Lookups, findMembers: FindMembers, batch: () => Batch): void {
    const keys = this.#keys;
    this.#keys = {};
    const read = <Row extends { campaignId: string }>(
      topic: Topic,
      find: FindRows<Row>,
      keep: (book: Book, row: Row) => void,
    ) => {
      const wanted = keys[topic];
      if (!wanted) return;
      round.read(find(wanted), (rows) => {
        const { books } = batch();
        for (const row of rows) {
          const book = books.get(row.campaignId);
          if (book) keep(book, row);
        }
      });
    };
    const keepOrder = (book: Book, order: Order): void => book.keepOrder(order);
    const keepRefund = (book: Book, refund: Refund): void => book.keepRefund(refund);

    read('order', lookups.orders, keepOrder);
    read('ordersOfBuyer', lookups.ordersOfBuyers, keepOrder);
    read('lapsedOrdersOfBuyer', lookups.lapsedOrders, keepOrder);
    read('orderWithKey', lookups.keyedOrders, keepOrder);
    read('team', lookups.teams, (book, team) => book.teams.set(team.id, team));
    read('team', lookups.ordersOfTeams, keepOrder);
    read('payment', lookups.payments, (book, payment) => book.keepPayment(payment));
    read('refund', lookups.refunds, keepRefund);
    read('refundsOfOrder', lookups.refundsOfOrders, keepRefund);
    if (keys.requestKey) round.read(lookups.requestKeys(keys.requestKey), (rows) => batch().requestKeys.push(...rows));
    for (const [id, { waiting, members }] of this.#audiences) {
      if (waiting.length === 0) continue;
      round.read(findMembers(id, waiting.splice(0)), (found) => {
        for (const buyerId of found) members.add(buyerId);
      });
    }
  }
}
