import { z } from 'zod';
import { price } from './values.js';

export const discount = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('amount_off'), amount: price }).describe('Takes `amount` off the price.'),
    z
      .strictObject({ type: z.literal('threshold_off'), threshold: price, amount: price })
      .describe('Takes `amount` off the price, if the price is at least `threshold`.'),
    z
      .strictObject({ type: z.literal('percent_off'), percent: z.int().min(0).max(100) })
      .describe('Takes a whole percentage off the price.'),
    z.strictObject({ type: z.literal('fixed_price'), price }).describe('The buyer pays `price`.'),
  ])
  .meta({
    id: 'Discount',
    description:
      "Applies to each unit. The price to pay is rounded down, and is never above the item's price. A create, " +
      'an edit or an import that would bring a price to 0 is refused with `invalid_request`. An item whose ' +
      'price is 0 stays free.',
  });

export type Discount = z.infer<typeof discount>;
