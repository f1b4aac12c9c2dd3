import { z } from 'zod';
import { order } from './orders.js';
import { pageQuery } from './pages.js';
import { name, timestamp } from './values.js';

const teamState = z.enum(['open', 'formed', 'failed']);

const shownTeam = z.object({
  id: z.string(),
  campaignId: z.string(),
  state: teamState,
  version: z.int(),
  size: z.int(),
  held: z.int().describe('Seats that are taken and not yet paid for.'),
  paid: z.int(),
  createdAt: timestamp,
  expiresAt: timestamp,
});

export const team = shownTeam
  .extend({
    leaderId: z.string().optional().describe('For the shop alone, as are the fields below.'),
    private: z.boolean().optional(),
    closedAt: timestamp.nullable().optional(),
    orders: z.array(order).optional().describe('Every order that has had a seat. Not part of events or lists.'),
  })
  .meta({ id: 'Team' });

export const teamQuery = pageQuery.extend({ campaignId: name.optional(), state: teamState.optional() });

export type TeamQuery = z.output<typeof teamQuery>;
export type TeamView = z.infer<typeof team>;
