import type { FindRows } from '../../database/bulk.js';
import { type Cell, limited, type Statement } from '../../database/statement.js';
import type { Batch } from '../../rules/batch.js';
import type { Book } from '../../rules/book.js';
import type { Needs } from '../../rules/command.js';
import { lapse, type Order } from '../../rules/orders/order.js';
import type { Refund } from '../../rules/orders/refund.js';
import type { Lookups } from '../lookups.js';
import type { Round } from './round.js';

/** Finds those of the buyers who are in the audience. */
export type FindMembers = (audienceId: string, buyerIds: string[]) => Statement<string>;

export type Topic = Exclude<keyof Needs, 'outline' | 'book' | 'membership'>;

const manyLapses = 2000;

/** The records that a batch's commands have asked for, gathered into one statement for each topic. */
export class WantedRecords {
  #keys: Partial<Record<Topic, Cell[][]>> = {};
  readonly #teamIds = new Set<string>();
  readonly #lapses: { key: Cell[]; enough: number }[] = [];
  readonly #audiences = new Map<string, { asked: Set<string>; waiting: string[]; members: Set<string> }>();

  add(topic: Topic, key: Cell[]): void {
    const keys = this.#keys[topic];
    if (keys) keys.push(key);
    else this.#keys[topic] = [key];
  }

  /** Claims on different campaigns can name the same team. */
  addTeam(id: string): void {
    if (this.#teamIds.size < this.#teamIds.add(id).size) this.add('team', [id]);
  }

  addLapses(key: Cell[], enough: number): void {
    this.#lapses.push({ key, enough });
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
    const intoBooks =
      <Row extends { campaignId: string }>(keep: (book: Book, row: Row) => void) =>
      (rows: Row[]): void => {
        const { books } = batch();
        for (const row of rows) {
          const book = books.get(row.campaignId);
          if (book) keep(book, row);
        }
      };
    const read = <Row extends { campaignId: string }>(
      topic: Topic,
      find: FindRows<Row>,
      keep: (book: Book, row: Row) => void,
    ): void => {
      if (keys[topic]) round.read(find(keys[topic]), intoBooks(keep));
    };
    const keepOrder = (book: Book, order: Order): void => book.keepOrder(order);
    const keepRefund = (book: Book, refund: Refund): void => book.keepRefund(refund);

    read('order', lookups.orders, keepOrder);
    read('ordersOfBuyer', lookups.winsOfBuyers, keepOrder);
    read('unlapsedOrdersOfBuyer', lookups.ordersByLapse, keepOrder);
    this.#readLapses(round, lookups, intoBooks(keepOrder));
    read('orderWithKey', lookups.keyedOrders, keepOrder);
    read('team', lookups.teams, (book, team) => book.teams.set(team.id, team));
    read('team', (ids) => lookups.ordersOfTeamsByLapse(ids.map((id) => [...id, lapse.no])), keepOrder);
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

  /** A buyer may have let any number of holds lapse. If there are many, each buyer's are read only as far as needed. */
  #readLapses(round: Round, { ordersByLapse }: Lookups, keep: (orders: Order[]) => void): void {
    const lapses = this.#lapses.splice(0);
    if (lapses.length === 0) return;
    round.read(limited(ordersByLapse(lapses.map(({ key }) => key)), manyLapses), (orders) => {
      if (orders.length < manyLapses) keep(orders);
      else for (const { key, enough } of lapses) round.read(limited(ordersByLapse([key]), enough), keep);
    });
  }
}
