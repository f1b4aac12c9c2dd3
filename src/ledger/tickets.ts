import { newId, timeOfId } from '../database/sortable-ids.js';
import { limits } from '../protocol/limits.js';
import { ticketEndingOf, ticketHeadLength } from '../rules/orders/erased-ticket.js';
import type { Ticket } from '../rules/orders/ticket.js';
import type { Signer } from '../toolkit/signer.js';

// A ticket's id is the start of a sortable id, a signature, the campaign, and the buyer in base64url.
const form = /^([0-9a-z]{16})([\w-]+)(\.([\w-]+)\.([\w-]+))$/;

/** Makes and checks the ids of tickets, with no I/O. */
export class Tickets {
  constructor(readonly signer: Signer) {}

  /** Gives nothing if the two ids together are too long for an order's. */
  issue(campaignId: string, buyerId: string, issuedAt: number): Ticket | undefined {
    const head = newId(issuedAt).slice(0, ticketHeadLength);
    const tail = `.${campaignId}${ticketEndingOf(buyerId)}`;
    const id = head + this.signer.sign(head + tail) + tail;
    return id.length <= limits.orderIdLength ? { id, campaignId, buyerId, issuedAt } : undefined;
  }

  read(id: string): Ticket | undefined {
    const [, head, signature = '', tail, campaignId = '', buyer] = form.exec(id) ?? [];
    if (buyer === undefined || !this.signer.verify(`${head}${tail}`, signature)) return undefined;
    return { id, campaignId, buyerId: Buffer.from(buyer, 'base64url').toString(), issuedAt: timeOfId(id) };
  }
}
