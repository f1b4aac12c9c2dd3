import { z } from 'zod';
import { limits } from './limits.js';
import { pageQuery } from './pages.js';
import { listOf, opaque, timestamp } from './values.js';

const deadLetter = z
  .object({
    id: z.string(),
    ticketIds: z
      .array(z.string())
      .describe('The claims in the message. Empty if this version cannot read the message.'),
    attempts: z.int(),
    error: z.string().describe('Of the last attempt.'),
    failedAt: timestamp,
  })
  .meta({
    id: 'DeadLetter',
    description:
      'A message of the intake queue that the workers gave up on. A message that fails is tried every second ' +
      'for a minute, and then less often for eleven more minutes. A dead letter is deleted after 30 days.',
  });

export const deadLetterQuery = pageQuery.pick({ limit: true });

export const deadLetterList = z.object({ data: z.array(deadLetter).describe('Oldest first.'), total: z.int() });

export const replayRequest = z.strictObject({
  ids: listOf(opaque, 0, limits.pageSize).optional().describe('All by default.'),
});

export const replayAnswer = z.object({ replayed: z.int() });

export type DeadLetterList = z.infer<typeof deadLetterList>;
