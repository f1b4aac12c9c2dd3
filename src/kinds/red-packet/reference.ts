import type { Book } from '../../rules/book.js';
import { defineRecord } from '../../rules/records/record-type.js';

/**
 * Leads a search from a packet's sender or funding reference to the packet, and from a payout's reference to its share.
 * An index of the orders' own references would be paid for by every claim.
 */
export const references = defineRecord(
  'onrush_references',
  { campaignId: 'key', id: 'key', reference: 'key', orderId: 'key?' },
  { key: ['campaignId', 'id'], campaign: 'campaignId' },
);

export function noteReference(book: Book, reference: string | null, orderId: string | null = null): void {
  if (reference !== null)
    book.add(references, { campaignId: book.campaign.id, id: book.batch.newId(), reference, orderId });
}
