import assert from 'node:assert/strict';
import type { Batch } from './batch.js';
import type { Campaign, Terms } from './campaigns/campaign.js';
import { availableOf, type Item } from './campaigns/item.js';
import type { Team } from './group-buy/team.js';
import type { Order } from './orders/order.js';
import type { Payment } from './orders/payment.js';
import type { Refund } from './orders/refund.js';

const none: readonly never[] = [];

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** An order's id has no space in it, so two payments cannot share this key. */
const paymentKey = (orderId: string | null, reference: string | null): string => `${orderId} ${reference}`;

/** One campaign within a batch: all its items, and those of its other records that the commands said they need. */
export class Book<KindTerms extends Terms = Terms> {
  readonly now: number;
  readonly items = new Map<string, Item>();
  readonly orders = new Map<string, Order>();
  readonly teams = new Map<string, Team>();
  readonly payments = new Map<string, Payment>();
  readonly refunds = new Map<string, Refund>();
  /** Those of the batch's buyers who are in the campaign's audience. */
  members: ReadonlySet<string> | undefined;
  /** Filled when deadlines have passed: when the holds and the teams that are not here next fall due. */
  readonly nextDeadlines: (number | null)[] = [];
  /** Set while a void is under way: where it will stand after the orders here. */
  nextVoidCursor: string | null | undefined;

  readonly #ordersByBuyer = new Map<string, Order[]>();
  readonly #ordersByTeam = new Map<string, Order[]>();
  readonly #refundsByPayment = new Map<string, Refund>();

  constructor(
    readonly batch: Batch,
    readonly campaign: Campaign<KindTerms>,
  ) {
    this.now = batch.now;
  }

  /** Units that can be claimed, over all items. */
  get available(): number {
    let units = 0;
    for (const item of this.items.values()) units += availableOf(item);
    return units;
  }

  itemOf(order: Order): Item {
    const item = this.items.get(order.sku);
    assert(item, 'An order names an item that its campaign lacks');
    return item;
  }

  keepOrder(order: Order): void {
    if (this.orders.has(order.id)) return;
    this.orders.set(order.id, order);
    append(this.#ordersByBuyer, order.buyerId, order);
    if (order.teamId !== null) append(this.#ordersByTeam, order.teamId, order);
  }

  ordersOfBuyer(buyerId: string): readonly Order[] {
    return this.#ordersByBuyer.get(buyerId) ?? none;
  }

  ordersOfTeam(teamId: string): readonly Order[] {
    return this.#ordersByTeam.get(teamId) ?? none;
  }

  keepPayment(payment: Payment): void {
    this.payments.set(paymentKey(payment.orderId, payment.reference), payment);
  }

  payment(orderId: string, reference: string): Payment | undefined {
    return this.payments.get(paymentKey(orderId, reference));
  }

  keepRefund(refund: Refund): void {
    if (this.refunds.has(refund.id)) return;
    this.refunds.set(refund.id, refund);
    this.#refundsByPayment.set(paymentKey(refund.orderId, refund.paymentReference), refund);
  }

  refundOfPayment(orderId: string, reference: string | null): Refund | undefined {
    return this.#refundsByPayment.get(paymentKey(orderId, reference));
  }

  /** Makes sure that the campaign is looked at again by this time. */
  noteDeadline(dueAt: number | null): void {
    if (dueAt !== null) this.campaign.dueAt = Math.min(dueAt, this.campaign.dueAt ?? dueAt);
  }
}
