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
    state: entryState,
    position: z
      .int()
      .nullable()
      .describe("In its item's line, where 1 is next. Null unless it is waiting, and until a draw has ranked it."),
    rank: z.int().nullable().describe('Among all the entries of a draw, from 1. It never changes.'),
    orderId: z.string().nullable().describe('The order that it won.'),
    code: code.optional().describe('Why it was lost.'),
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
    entered: z.int().describe('Entries, which are the sum of the next four.'),
    waiting: z.int(),
    won: z.int(),
    withdrawn: z.int(),
    lost: z.int(),
    unmetUnits: z.int().describe('Wanted by the entries that wait, and by those that still waited at the end.'),
    servedTo: z.int().describe('The place of the last entry that has won, or 0.'),
  })
  .meta({ id: 'Line' });

export const lines = z.object({ data: z.array(line).describe('One for each item.') });

export const lineQuery = pageQuery.pick({ limit: true, after: true });

export const linePage = pageOf(
  entry.extend({ place: z.int().describe('Where it joined the line, from 1. It never changes.') }),
);

const hash = z.string().describe('SHA-256, in lower-case hex.');

export const draw = z
  .object({
    campaignId: z.string(),
    state: z
      .enum(['open', 'closed', 'drawing', 'drawn'])
      .describe(
        '`closed`: it takes no more entries, and may wait for its public value. `drawing`: ranks are being stored.',
      ),
    drawAt: timestamp,
    entries: z.int().describe('How many take part.'),
    skus: z.array(z.string()),
    seedHash: hash,
    publicSource: z.string().nullable(),
    entriesHash: hash.nullable().describe('Set once the entries have closed.'),
    publicValue: z.string().nullable().describe('Null until the draw. Empty if there is no `publicSource`.'),
    seed: z.string().nullable().describe('Null until the draw.'),
  })
  .meta({ id: 'Draw' });

export const drawRequest = z.strictObject({
  publicValue: opaque.describe('What the `publicSource` gave. It cannot be changed afterwards.'),
});

export const drawPageQuery = z.strictObject({
  limit: z.coerce.number<number>().int().min(1).max(limits.drawPageSize).default(limits.drawPageSize),
  after: pageQuery.shape.after,
});

export const drawnIds = pageOf(z.string());

export const rankingQuery = drawPageQuery.extend({
  sku: opaque.optional().describe('Needed only among several items.'),
});

export const ranking = pageOf(entry.pick({ id: true, rank: true, quantity: true, state: true, code: true }));

export type EntryState = z.infer<typeof entryState>;
export type EntryView = z.infer<typeof entry>;
export type EntryQuery = z.output<typeof entryQuery>;
export type LineView = z.infer<typeof line>;
export type DrawView = z.infer<typeof draw>;
export type Ranking = z.infer<typeof ranking>;
