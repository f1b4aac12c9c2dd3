import { z } from 'zod';
import { limits } from './limits.js';
import { instant } from './values.js';

export const pageQuery = z.strictObject({
  limit: z.coerce.number<number>().int().min(1).max(limits.pageSize).default(100),
  after: z
    .string()
    .regex(/^[0-9a-z][\w.-]{0,254}$/, 'must be the `next` of an earlier answer')
    .optional()
    .describe('The `next` of the page before.'),
  order: z.enum(['oldest', 'newest']).default('oldest').describe('Which come first. Keep it the same for each page.'),
  from: instant.optional().describe('Only what was created at this time or later.'),
  to: instant.optional().describe('Only what was created before this time.'),
});

export const pageOf = <Entry extends z.ZodType>(entry: Entry) =>
  z.object({
    data: z.array(entry).describe('Oldest first, unless the query says otherwise.'),
    next: z.string().nullable().describe('The cursor for `after`, or null on the last page.'),
  });
