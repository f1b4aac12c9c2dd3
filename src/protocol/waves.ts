import { z } from 'zod';
import { limits } from './limits.js';
import { amount, instant, listOf, name, opaque, price, timestamp, unitLimit } from './values.js';

const newWaveItem = z.strictObject({
  sku: opaque,
  release: z
    .int()
    .min(0)
    .max(limits.stock)
    .nullish()
    .describe('Units of the stock that are kept back until this wave.'),
  price: price.nullish().describe("Replaces the item's price during this wave."),
});

const newWave = z.strictObject({
  id: name.optional().describe('Made by Onrush if absent. In an edit, it names the wave that is meant.'),
  startsAt: instant,
  endsAt: instant,
  audienceId: name.nullish().describe('Only its members may claim during this wave.'),
  perBuyerLimit: unitLimit.optional().describe("Held and paid units of this wave, on top of the campaign's limit."),
  items: listOf(newWaveItem, 0, limits.items).nullish().describe('Only these are on sale. All are by default.'),
});

export const newWaves = listOf(newWave, 0, limits.waves)
  .nullable()
  .describe("The times at which claims are taken. They lie inside the campaign's window, and do not overlap.");

const anyWave = z.object({
  id: z.string(),
  startsAt: timestamp,
  endsAt: timestamp,
  perBuyerLimit: z.int().nullable(),
  items: z.array(z.object({ sku: z.string(), release: z.int(), price: amount.nullable() })).nullable(),
});

export const wave = anyWave.extend({ audienceId: z.string().nullable() }).meta({ id: 'Wave' });

export const shownWave = anyWave.extend({ membersOnly: z.boolean() }).meta({ id: 'ShownWave' });

/** The fields that the view of a sale has for its waves. */
export const wavesAs = <Wave extends z.ZodType>(one: Wave) => ({
  waves: z.array(one).describe('In the order of time. Empty if claims are taken throughout.'),
  wave: one.nullable().describe('The one that is open now.'),
  nextWave: one.nullable(),
});

export type NewWave = z.output<typeof newWave>;
export type WaveView = z.infer<typeof wave>;
export type ShownWave = z.infer<typeof shownWave>;
