import type { Book } from '../../rules/book.js';
import type { Outline } from '../../rules/campaigns/outline.js';
import type { Needs } from '../../rules/command.js';
import { lapse } from '../../rules/orders/order.js';
import type { Topic, WantedRecords } from './wanted-records.js';

/** Passes each of one campaign's needs on once. */
export class CampaignNeeds implements Needs {
  book: Book | undefined;
  readonly #asked: Partial<Record<Topic, Set<string>>> = {};

  constructor(
    readonly campaignId: string,
    public outline: Outline | undefined,
    readonly wanted: WantedRecords,
  ) {}

  order(id: string): void {
    if (this.#isNew('order', id)) this.wanted.add('order', [id]);
  }

  ordersOfBuyer(buyerId: string): void {
    if (this.#isNew('ordersOfBuyer', buyerId)) this.wanted.add('ordersOfBuyer', [buyerId, this.campaignId]);
  }

  unlapsedOrdersOfBuyer(buyerId: string): void {
    if (this.#isNew('unlapsedOrdersOfBuyer', buyerId))
      this.wanted.add('unlapsedOrdersOfBuyer', [buyerId, this.campaignId, lapse.no]);
  }

  lapsedOrdersOfBuyer(buyerId: string, enough: number): void {
    if (this.#isNew('lapsedOrdersOfBuyer', `${buyerId}\n${enough}`))
      this.wanted.addLapses([buyerId, this.campaignId, lapse.yes], enough);
  }

  orderWithKey(buyerId: string, key: string): void {
    if (!this.#isNew('orderWithKey', `${buyerId}\n${key}`)) return;
    for (const lapsed of [lapse.no, lapse.yes])
      this.wanted.add('orderWithKey', [buyerId, this.campaignId, lapsed, key]);
  }

  membership(audienceId: string, buyerId: string): void {
    this.wanted.addMembership(audienceId, buyerId);
  }

  team(id: string): void {
    this.wanted.addTeam(id);
  }

  payment(orderId: string, reference: string): void {
    if (this.#isNew('payment', `${orderId}\n${reference}`)) this.wanted.add('payment', [orderId, reference]);
  }

  refund(id: string): void {
    if (this.#isNew('refund', id)) this.wanted.add('refund', [id]);
  }

  refundsOfOrder(orderId: string): void {
    if (this.#isNew('refundsOfOrder', orderId)) this.wanted.add('refundsOfOrder', [orderId]);
  }

  requestKey(scope: string, key: string): void {
    if (this.#isNew('requestKey', `${scope}\n${key}`)) this.wanted.add('requestKey', [scope, key]);
  }

  #isNew(topic: Topic, name: string): boolean {
    this.#asked[topic] ??= new Set();
    const asked = this.#asked[topic];
    return asked.size < asked.add(name).size;
  }
}
