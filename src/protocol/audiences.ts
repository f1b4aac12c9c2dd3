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
  .meta({ id: 'Audience' });

export type AudienceView = z.infer<typeof audience>;
