import { z } from 'zod';
import { limits } from './limits.js';
import { pageOf, pageQuery } from './pages.js';
import { code } from './problems.js';
import { name, opaque, timestamp } from './values.js';

export const entryState = z.enum(['waiting', 'won', 'withdrawn', 'lost']);

export const entry = z
  .object({
    id: z.string(),
    campaignId: z.string(),
    buyerId: z.string(),
    sku: z.string(),
    quantity: z.int(),
    state: entryState.describe(
      '`waiting`: it is in line. `won`: it has an order. An entry wins only once, even if that hold ' +
        'expires. `withdrawn`: the buyer or the shop took it back. `lost`: `code` says why.',
    ),
    position: z
      .int()
      .nullable()
      .describe(
        "The position in its item's line, where 1 is next. Null unless the entry is waiting, and until a draw " +
          'has ranked it.',
      ),
    rank: z
      .int()
      .nullable()
      .describe('The rank among all the entries of a draw, from 1. Null until it is stored. It never changes.'),
    orderId: z.string().nullable().describe('The order that it won.'),
    code: code
      .optional()
      .describe('Why it was lost: the refusal that it got at its turn, or `ended` if the line closed.'),
    channel: z.string().optional(),
    metadata: z.record(z.string(), z.unknown()).optional(),
    version: z.int(),
    createdAt: timestamp,
    closedAt: timestamp.nullable().describe('When it was won, withdrawn or lost.'),
  })
  .meta({ id: 'Entry' });

export const entryQuery = pageQuery.extend({
  campaignId: name.optional(),
  buyerId: opaque.optional(),
  state: entryState.optional(),
});

export const line = z
  .object({
    sku: z.string(),
    entered: z.int().describe('All entries: the sum of `waiting`, `won`, `withdrawn` and `lost`.'),
    waiting: z.int(),
    won: z.int(),
    withdrawn: z.int(),
    lost: z.int(),
    unmetUnits: z
      .int()
      .describe(
        'The demand that got nothing: the units wanted by entries that are waiting, or were waiting when the ' +
          'line closed.',
      ),
    servedTo: z.int().describe('The place of the last entry that has won, or 0.'),
  })
  .meta({ id: 'Line' });

export const lines = z.object({ data: z.array(line).describe('One for each item.') });

/** A line's cursor is a place in it. */
const afterPlace = pageQuery.shape.after.refine(
  (cursor = '0') => /^\d{1,15}$/.test(cursor),
  'must be the `next` of an earlier answer',
);

export const lineQuery = pageQuery.pick({ limit: true }).extend({ after: afterPlace });

export const linePage = pageOf(
  entry.extend({ place: z.int().describe('Where it joined the line, from 1. It never changes.') }),
);

export const draw = z
  .object({
    campaignId: z.string(),
    state: z
      .enum(['open', 'closed', 'drawing', 'drawn'])
      .describe(
        '`open`: it takes entries. `closed`: it takes no more entries, and may be waiting for its public ' +
          "value. `drawing`: the seed is shown, and ranks are being stored, the winners' first. `drawn`: every " +
          'entry has its rank.',
      ),
    drawAt: timestamp,
    entries: z.int().describe('The number of entries that take part.'),
    skus: z.array(z.string()),
    seedHash: z
      .string()
      .describe('The SHA-256 of `seed`, in lower-case hex. It is shown from the time the draw is published.'),
    publicSource: z.string().nullable(),
    entriesHash: z
      .string()
      .nullable()
      .describe(
        'The SHA-256 of the entry ids, sorted and joined by line feeds, in lower-case hex. Null until the ' +
          'entries have closed.',
      ),
    publicValue: z
      .string()
      .nullable()
      .describe('The number that `publicSource` names. Null until the draw, and empty if there is no `publicSource`.'),
    seed: z.string().nullable().describe('The secret from which the ranking is made. Null until the draw.'),
  })
  .meta({ id: 'Draw' });

export const drawRequest = z.strictObject({
  publicValue: opaque.describe('The number that `publicSource` names. It cannot be changed afterwards.'),
});

export const drawPageQuery = z.strictObject({
  limit: z.coerce.number<number>().int().min(1).max(limits.drawPageSize).default(limits.drawPageSize),
  after: pageQuery.shape.after,
});

export const drawnIds = pageOf(z.string());

export const rankingQuery = drawPageQuery.extend({
  after: afterPlace,
  sku: opaque.optional().describe('Needed only if the draw has several items.'),
});

export const ranking = pageOf(entry.pick({ id: true, rank: true, quantity: true, state: true, code: true }));

export type EntryState = z.infer<typeof entryState>;
export type EntryView = z.infer<typeof entry>;
export type EntryQuery = z.output<typeof entryQuery>;
export type LineView = z.infer<typeof line>;
export type DrawView = z.infer<typeof draw>;
export type Ranking = z.infer<typeof ranking>;
