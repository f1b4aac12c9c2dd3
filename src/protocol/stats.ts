import { z } from 'zod';
import { limits } from './limits.js';
import { code } from './problems.js';
import { amount, instant, timestamp } from './values.js';

export const statsQuery = z.strictObject({
  from: instant.optional().describe('Only the steps that end after this time.'),
  to: instant.optional().describe('Only the steps that begin before this time.'),
});

const claimOutcome = z.enum(['won', 'entered', ...code.options]);

const claimCounts = z
  .partialRecord(claimOutcome, z.int())
  .describe(
    "Claims and entries by outcome: `won`, `entered` or a refusal's code. An outcome that no claim had is left out. " +
      'An entry counts as `entered`, and also as `won` if it wins. Each claim of a bulk call counts, and so do answers of 429 and 503. ' +
      'A bulk call that is refused before it is parsed counts once. A queued claim counts when it is decided. ' +
      'Replays, quotes, requests for passes and requests with no valid credentials do not count. ' +
      'A process that is killed loses its last second of counts, so `claims.won` can be below `won`.',
  );

const headcount = z.object({ waiting: z.int(), admitted: z.int() });

export const campaignStats = z
  .object({
    serverTime: timestamp,
    stepSeconds: z
      .int()
      .describe(
        `How long each point lasts: the smallest step that covers the activity in ${limits.statsPoints} points. ` +
          'The steps are 1, 2, 5, 10 and 30 seconds, as many minutes, 1, 3 and 12 hours, and 1, 7 and 30 days. ' +
          'They are aligned to the Unix epoch. After 30 days, steps under a minute may be gone.',
      ),
    points: z
      .array(
        z.object({
          at: timestamp,
          claims: claimCounts,
          paid: z.int().describe('Orders paid or settled in this step, even if they were refunded later.'),
        }),
      )
      .describe('Oldest first. A step in which nothing happened is left out.'),
    claims: claimCounts,
    won: z
      .int()
      .describe('Orders that were ever held or awarded. This, `paid` and `revenue` are exact and up to date.'),
    paid: z.int().describe("Paid orders that still have a unit that is not refunded, or a packet's settled shares."),
    revenue: amount.describe(
      'What was charged for orders, less their refunds, in minor units. Money that paid for no order is left out. ' +
        'For a red packet, the sum of the settled shares. Once it reaches 2^53 - 1 it stays there.',
    ),
    waves: z
      .array(z.object({ id: z.string(), won: z.int(), paid: z.int(), revenue: amount }))
      .describe('The same three figures for each wave.'),
    waitingRoom: headcount
      .nullable()
      .describe(
        'Null if the campaign has none. With waves, it is the present or the next line. Both counts are 0 from a day after the sale.',
      ),
  })
  .meta({ id: 'CampaignStats' });

export type ClaimOutcome = z.infer<typeof claimOutcome>;
export type StatsQuery = z.output<typeof statsQuery>;
export type CampaignStats = z.infer<typeof campaignStats>;
export type Headcount = z.infer<typeof headcount>;
