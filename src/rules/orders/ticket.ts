import { limits } from '../../protocol/limits.js';
import type { TicketView } from '../../protocol/orders.js';
import { toTimestamp } from '../../protocol/time.js';

/**
 * A claim in the queue. Nothing is stored for it, and all of this can be read from its id. The first row that is
 * written under that id is its outcome.
 */
export interface Ticket {
  id: string;
  campaignId: string;
  buyerId: string;
  issuedAt: number;
}

export const deadlineOf = ({ issuedAt }: Ticket): number => issuedAt + limits.ticketSeconds * 1000;

/** Its campaign has been deleted, and this one has taken the id. */
export const isOfEarlierCampaign = (ticket: Ticket, campaign: { createdAt: number } | undefined): boolean =>
  campaign !== undefined && ticket.issuedAt < campaign.createdAt;

export const ticketView = (ticket: Ticket): TicketView => ({
  id: ticket.id,
  campaignId: ticket.campaignId,
  buyerId: ticket.buyerId,
  state: 'queued',
  createdAt: toTimestamp(ticket.issuedAt),
  decideBy: toTimestamp(deadlineOf(ticket)),
});
