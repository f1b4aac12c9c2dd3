import { z } from 'zod';
import { order } from './orders.js';
import { pageQuery } from './pages.js';
import { name, timestamp } from './values.js';

export const teamState = z.enum(['open', 'formed', 'failed']);

const shownTeam = z.object({
  id: z.string(),
  campaignId: z.string(),
  state: teamState,
  version: z.int(),
  size: z.int().describe('The number of seats.'),
  held: z.int().describe('Seats that are taken and not yet paid for.'),
  paid: z.int().describe('Seats that are paid for.'),
  createdAt: timestamp,
  expiresAt: timestamp.describe(
    'The deadline. The team then fails, unless it has `minTeamSize` paid members. If seats are still ' +
      'held, it first waits for their `paymentGraceSeconds`.',
  ),
});

export const team = shownTeam
  .extend({
    leaderId: z
      .string()
      .optional()
      .describe(
        'Only the shop sees this field, `private`, `closedAt` and `orders`. If the leader leaves, the member ' +
          "who paid first leads. If nobody has paid, the member who joined first leads. The new leader's price " +
          'does not change.',
      ),
    private: z.boolean().optional(),
    closedAt: timestamp.nullable().optional(),
    orders: z.array(order).optional().describe('Every order that has had a seat. Not part of events or lists.'),
  })
  .meta({ id: 'Team' });

export const teamQuery = pageQuery.extend({ campaignId: name.optional(), state: teamState.optional() });

export type TeamQuery = z.output<typeof teamQuery>;
export type TeamView = z.infer<typeof team>;
