import assert from 'node:assert/strict';
import type { Event } from '../../src/protocol/events.js';
import { Refusal } from '../../src/protocol/problems.js';
import { groupBy } from '../../src/toolkit/group-by.js';
import { compare } from './expectation.js';
import { erasedData, namesBuyer } from './model/erasure.js';
import type { Model } from './model/model.js';
import type { System } from './system/system.js';

/** The model cannot know a new refund's id, so a refund goes by the payment that it returns. */
function subjectOf({ type, data }: { type: string; data: object }): string {
  const { id, sku, campaignId, orderId, paymentReference } = data as Record<string, unknown>;
  const [resource] = type.split('.');
  if (resource === 'refund') return `refund ${campaignId} ${orderId} ${paymentReference}`;
  return `${resource} ${resource === 'item' ? sku : id}${campaignId ? ` of ${campaignId}` : ''}`;
}

/** Follows the feed as a shop would, in pages of any size. */
export class FeedComparison {
  readonly #ids = new Set<string>();
  /** All that have been read, as the feed must give them now. */
  readonly #history: Event[] = [];
  readonly #uncompared: Event[] = [];
  #cursor = 0;

  constructor(
    readonly system: System,
    readonly model: Model,
  ) {}

  /** Gives whether the page had events. */
  async readPage(): Promise<boolean> {
    const limit = this.system.random.pick([1, 7, 100, 1000]);
    const page = await this.system.anyLedger.feed.read({ after: this.#cursor, limit });
    assert(!(page instanceof Refusal), 'The feed has refused its own cursor');
    this.#cursor = Number(page.next);
    for (const event of page.data) {
      assert(!this.#ids.has(event.id), `The feed has two events with the id ${event.id}`);
      this.#ids.add(event.id);
      this.#history.push(event);
      this.#uncompared.push(event);
    }
    return page.data.length > 0;
  }

  /** Each resource must have exactly the model's events, in the model's order. Call it after a sweep. */
  async compareRest(): Promise<Event[]> {
    while (await this.readPage());
    const events = this.#uncompared.splice(0);
    const actual = groupBy(events, subjectOf);
    const expected = groupBy(this.model.events.splice(0), subjectOf);
    for (const subject of new Set([...actual.keys(), ...expected.keys()])) {
      compare(`the events of ${subject}`, actual.get(subject) ?? [], expected.get(subject) ?? []);
    }
    for (const event of events) if (event.type === 'refund.due') this.#learnId(event.data);
    return events;
  }

  /** Reads the feed again, from a little before the buyer's first event. Call it when all has been compared. */
  async compareErased(buyerId: string, alias: string): Promise<void> {
    const history = this.#history;
    const places = history.flatMap(({ data }, place) => (namesBuyer(data, buyerId) ? place : []));
    for (const event of places.map((place) => history[place] as Event))
      Object.assign(event, { data: erasedData(event.data, buyerId, alias) });
    if (places.length > 0) await this.compareAgain((places[0] as number) - 50, (places.at(-1) as number) + 50);
  }

  /** Events are stored as differences from their neighbours, so an erasure could harm any of those. */
  async compareAgain(from = 0, to = Infinity): Promise<void> {
    const end = Math.min(to, this.#history.length);
    for (let after = Math.max(from, 0); after < end; ) {
      const page = await this.system.anyLedger.feed.read({ after, limit: Math.min(end - after, 1000) });
      assert(!(page instanceof Refusal) && page.data.length > 0, `The feed has lost the events after ${after}`);
      for (const event of page.data) compare('an event that is read again', event, this.#history[after++]);
    }
  }

  #learnId({ id, campaignId, orderId, paymentReference }: (Event & { type: `refund.${string}` })['data']): void {
    const oldest = this.model.campaigns
      .get(campaignId)
      ?.refunds.find(
        (refund) => !refund.id && refund.orderId === orderId && refund.paymentReference === paymentReference,
      );
    if (oldest) oldest.id = id;
  }
}
