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
    .describe("Units of the item's stock that stay `unreleased` until this wave starts. 0 by default."),
  price: price
    .nullish()
    .describe("Replaces the item's price during this wave. The campaign's `discount` is taken off it."),
});

const newWave = z.strictObject({
  id: name
    .optional()
    .describe(
      'Names the wave in orders, events, statistics and edits. Onrush makes one if you give none. In an ' +
        'edit, a wave with no `id` replaces the wave that starts at the same time. If there is none, it is a ' +
        'new wave.',
    ),
  startsAt: instant,
  endsAt: instant,
  audienceId: name
    .nullish()
    .describe('Only members of this audience may claim during this wave. Other buyers get `not_eligible`.'),
  perBuyerLimit: unitLimit
    .optional()
    .describe(
      "The most held and paid units that one buyer may have from this wave. The campaign's and the item's " +
        'limits apply too.',
    ),
  items: listOf(newWaveItem, 0, limits.items)
    .nullish()
    .describe('The items that are on sale in this wave. All items by default.'),
});

export const newWaves = listOf(newWave, 0, limits.waves)
  .nullable()
  .describe(
    'The time slots in which the campaign takes claims. They must lie between its `startsAt` and ' +
      '`endsAt`, and must not overlap.\n\n' +
      'An edit replaces the whole list. A wave that has started must stay as it is, except that the open ' +
      "wave's `endsAt` may move. A bad list changes nothing, and the error names the field, such as " +
      '`waves.2.items.0.release`.\n\n' +
      'A claim answers `not_started` before a wave, or if only a later wave has the item. It answers ' +
      '`ended` after the last wave, or during a wave if neither that wave nor a later one has the item. ' +
      '`not_started`, `not_eligible`, `sold_out` and quotes have `nextWaveAt` if a later wave has the item.',
  );

const anyWave = z.object({
  id: z.string(),
  startsAt: timestamp,
  endsAt: timestamp,
  perBuyerLimit: z.int().nullable(),
  items: z.array(z.object({ sku: z.string(), release: z.int(), price: amount.nullable() })).nullable(),
});

export const wave = anyWave.extend({ audienceId: z.string().nullable() }).meta({ id: 'Wave' });

export const shownWave = anyWave
  .extend({ membersOnly: z.boolean().describe('True if only an audience may claim. Buyers do not see its id.') })
  .meta({ id: 'ShownWave' });

/** The fields that the view of a sale has for its waves. */
export const wavesAs = <Wave extends z.ZodType>(one: Wave) => ({
  waves: z.array(one).describe('All waves, earliest first. Empty if the campaign has no waves.'),
  wave: one.nullable().describe('The wave that is open now.'),
  nextWave: one.nullable().describe('The wave that opens next.'),
});

export type NewWave = z.output<typeof newWave>;
export type WaveView = z.infer<typeof wave>;
export type ShownWave = z.infer<typeof shownWave>;
