import { z } from 'zod';
import { limits } from './limits.js';
import { buyerId, listOf, timestamp } from './values.js';

const buyerList = (most: number) => z.strictObject({ buyerIds: listOf(buyerId, 0, most) });

export const wholeAudience = buyerList(limits.audienceSize);

export const audienceChange = buyerList(limits.audienceChange);

export const audience = z
  .object({
    id: z.string(),
    size: z.int().describe('The number of distinct buyers.'),
    version: z.int(),
    createdAt: timestamp,
    updatedAt: timestamp,
  })
  .meta({
    id: 'Audience',
    description:
      'A named, exact set of buyer ids. You can restrict a campaign, a wave or joining a team to it. ' +
      'A buyer who is removed from it still gets their order when they repeat a claim that won.',
  });

export type AudienceView = z.infer<typeof audience>;
