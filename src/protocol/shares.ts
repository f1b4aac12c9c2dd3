import { z } from 'zod';
import { limits } from './limits.js';
import { order } from './orders.js';

const share = order.pick({ id: true, amount: true, createdAt: true });

export const packetShares = z
  .object({
    first: z.array(share).describe(`The first ${limits.shownShares}, oldest first.`),
    bestLuck: share.nullable().describe('Set once every share is taken.'),
  })
  .meta({ id: 'PacketShares', description: "A red packet's shares, with nothing that tells whose they are." });

export type PacketShares = z.infer<typeof packetShares>;
