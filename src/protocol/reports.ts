import { z } from 'zod';
import { zone } from './exports.js';
import { amount, instant, timestamp } from './values.js';

export const reportLimits = { days: 400, usualDays: 30, rows: 20_000 } as const;

export const salesReportQuery = z.strictObject({
  from: instant
    .optional()
    .describe(
      `The start, at most ${reportLimits.days} days before \`to\`. By default it is ${reportLimits.usualDays} ` +
        'days before. In a URL, write the `+` of an offset as `%2B`.',
    ),
  to: instant.optional().describe('The end, which is not included. By default it is the end of today.'),
  timeZone: zone.timeZone.describe('The IANA time zone in which days begin. Daylight saving is followed.'),
  by: z
    .enum(['day', 'campaign', 'sku'])
    .default('day')
    .describe(
      'Each row then has `day`, or `campaignId` and `title`, or `sku`. A SKU is summed over all campaigns. ' +
        'Money that came for a refused ticket may have no item, and then counts under the empty SKU.',
    ),
});

export const salesRow = z
  .object({
    day: z.iso.date().optional(),
    campaignId: z.string().optional(),
    title: z.string().optional().describe("The campaign's title."),
    sku: z.string().optional(),
    currency: z.string(),
    won: z.int().describe('How many orders were won, whatever became of them later.'),
    paid: z
      .int()
      .describe(
        "How many orders were paid, even if they were refunded later. An order counts at its payment's `paidAt`. " +
          'A free order counts when it is won.',
      ),
    units: z.int().describe('The units of the paid orders.'),
    charged: amount.describe(
      'What all payments charged, in minor units, counted at their `paidAt`. It includes late and double ' +
        'payments. A sum that reaches 2^53 − 1 stays there.',
    ),
    refunded: amount.describe(
      'All refunds of payments, in minor units, counted when they became due. It includes partial refunds, and ' +
        'those that are not completed yet.',
    ),
  })
  .meta({ id: 'SalesRow' });

export const salesReport = z.object({
  from: timestamp.describe('The range that was summed: the one asked for, widened to whole quarters of an hour.'),
  to: timestamp,
  data: z.array(salesRow),
});

export type SalesQuery = z.output<typeof salesReportQuery>;
export type SalesRow = z.infer<typeof salesRow>;
export type SalesReport = z.infer<typeof salesReport>;
