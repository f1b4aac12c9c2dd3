import type { FastifyRequest } from 'fastify';
import { invalidField, Refusal } from '../../protocol/problems.js';

const noBuyer = invalidField('buyerId', 'is needed when the shop acts for a buyer');
const otherBuyer = new Refusal('forbidden', 'A buyer cannot act for another.');

/** The buyer who calls, or the one whom the shop names. */
export function actingBuyer(request: FastifyRequest, named: string | null | undefined): string | Refusal {
  const buyerId = request.buyerId ?? named;
  if (buyerId == null) return noBuyer;
  return named != null && named !== buyerId ? otherBuyer : buyerId;
}
