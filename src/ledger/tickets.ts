import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import { newId, timeOfId } from '../database/sortable-ids.js';
import { limits } from '../protocol/limits.js';
import type { Ticket } from '../rules/orders/ticket.js';

// A ticket's id is the start of a sortable id, a signature of 96 bits, the campaign, and the buyer in base64url.
const partLength = 16;
const form = /^([0-9a-z]{16})([\w-]{16})\.([\w-]+)\.([\w-]+)$/;

/** Makes and checks the ids of tickets, with no I/O. */
export class Tickets {
  readonly #key: KeyObject;

  constructor(secret: string) {
    this.#key = createSecretKey(Buffer.from(secret));
  }

  /** Gives nothing if the two ids together are too long for an order's. */
  issue(campaignId: string, buyerId: string, issuedAt: number): Ticket | undefined {
    const head = newId(issuedAt).slice(0, partLength);
    const tail = `.${campaignId}.${Buffer.from(buyerId).toString('base64url')}`;
    const id = head + this.#sign(head, tail) + tail;
    return id.length <= limits.orderIdLength ? { id, campaignId, buyerId, issuedAt } : undefined;
  }

  read(id: string): Ticket | undefined {
    const [, head = '', signature = '', campaignId = '', buyer] = form.exec(id) ?? [];
    if (buyer === undefined) return undefined;
    const expected = this.#sign(head, id.slice(2 * partLength));
    if (!timingSafeEqual(Buffer.from(signature), Buffer.from(expected))) return undefined;
    return { id, campaignId, buyerId: Buffer.from(buyer, 'base64url').toString(), issuedAt: timeOfId(id) };
  }

  #sign(head: string, tail: string): string {
    return createHmac('sha256', this.#key)
      .update(head + tail)
      .digest('base64url')
      .slice(0, partLength);
  }
}
