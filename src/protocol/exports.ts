import { z } from 'zod';
import { entryQuery } from './entries.js';
import { paymentQuery, refundQuery } from './money.js';
import { orderQuery } from './orders.js';
import { pageQuery } from './pages.js';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const paging = { limit: true, after: true } as const;

export const zone = {
  timeZone: z
    .string()
    .max(64)
    .refine(isTimeZone, 'must be the name of a time zone, such as Asia/Shanghai')
    .default('UTC')
    .describe(
      "The IANA time zone for the file's times, such as `Asia/Shanghai`. A time looks like `2027-06-18 " +
        "20:00:00`, and its column's heading names the zone.",
    ),
};

export const orderExportQuery = orderQuery.omit(paging).extend(zone);
export const paymentExportQuery = paymentQuery.omit(paging).extend(zone);
export const refundExportQuery = refundQuery.omit(paging).extend(zone);
export const blockExportQuery = pageQuery.omit(paging).extend(zone);
export const entryExportQuery = entryQuery.omit(paging).extend(zone);
