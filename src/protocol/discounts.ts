import { z } from 'zod';
import { price } from './values.js';

export const discount = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('amount_off'), amount: price }),
    z.strictObject({ type: z.literal('threshold_off'), threshold: price, amount: price }),
    z.strictObject({ type: z.literal('percent_off'), percent: z.int().min(0).max(100) }),
    z.strictObject({ type: z.literal('fixed_price'), price }),
  ])
  .meta({
    id: 'Discount',
    description: "Per unit. The result is rounded down, and is never above the item's price. It must not come to 0.",
  });

export type Discount = z.infer<typeof discount>;
