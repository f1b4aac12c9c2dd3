import { z } from 'zod';
import { limits } from './limits.js';
import { order } from './orders.js';

const share = order.pick({ id: true, amount: true, createdAt: true });

export const packetShares = z
  .object({
    first: z.array(share).describe(`The first ${limits.shownShares} shares, oldest first.`),
    bestLuck: share
      .nullable()
      .describe('The largest share. The earlier one wins a tie. Null until every share is taken.'),
  })
  .meta({ id: 'PacketShares', description: "A red packet's shares, without their owners." });

export type PacketShares = z.infer<typeof packetShares>;
