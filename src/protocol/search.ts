import { z } from 'zod';
import { campaign } from './campaigns.js';
import { limits } from './limits.js';
import { payment, refund } from './money.js';
import { order, ticket } from './orders.js';
import { delivery } from './subscriptions.js';
import { team } from './teams.js';
import { text } from './values.js';

export const searchQuery = z.strictObject({
  q: text(limits.urlLength).min(1).describe('An id or a reference. The match is exact and case-sensitive.'),
});

export const findings = z.object({
  orders: z.array(order).describe('Newest first.'),
  tickets: z.array(ticket).describe('Tickets that are still in the queue.'),
  payments: z.array(payment).describe('The payments of those orders.'),
  refunds: z.array(refund).describe('The refunds of those orders, and of what was left in those red packets.'),
  deliveries: z.array(delivery).describe('The failed deliveries about those orders and their refunds.'),
  teams: z.array(team),
  campaigns: z.array(campaign),
  more: z
    .boolean()
    .describe(`True if something was left out. An answer has at most ${limits.found} orders and as many campaigns.`),
});

export type Findings = z.infer<typeof findings>;
