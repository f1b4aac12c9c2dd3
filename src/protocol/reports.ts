import { z } from 'zod';
import { zone } from './exports.js';
import { amount, instant } from './values.js';

export const salesReportQuery = z.strictObject({
  from: instant.optional(),
  to: instant.optional(),
  timeZone: zone.timeZone.describe('The zone in which days begin.'),
  by: z.enum(['day', 'campaign', 'sku']).default('day'),
});

export const salesRow = z
  .object({
    day: z.iso.date().optional(),
    campaignId: z.string().optional(),
    sku: z.string().optional(),
    currency: z.string(),
    won: z.int().describe('Orders.'),
    paid: z.int().describe('Orders.'),
    units: z.int().describe('Of the paid orders.'),
    charged: amount,
    refunded: amount,
  })
  .meta({ id: 'SalesRow' });

export const salesReport = z.object({ data: z.array(salesRow) });

export type SalesReport = z.infer<typeof salesReport>;
