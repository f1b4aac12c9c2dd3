import { z } from 'zod';
import { audience } from './audiences.js';
import { amount, currency, opaque } from './values.js';

const preview = z
  .union([z.boolean(), z.stringbool({ truthy: ['true'], falsy: ['false'] })], 'must be true or false')
  .optional()
  .describe('Check the file and say what it would do, but store nothing.');

export const readItemsQuery = z.strictObject({ currency: currency.describe("That of the file's prices.") });

export const importItemsQuery = z.strictObject({ preview });

export const importAudienceQuery = z.strictObject({
  preview,
  column: opaque.optional().describe('The heading or the letter of the column of ids, if it is not found unaided.'),
});

const fileItem = z.object({
  sku: z.string(),
  title: z.string().nullable(),
  price: amount,
  listPrice: amount.nullable(),
  stock: z.int().describe('The total, with what is held and sold.'),
});

export const fileItems = z.object({ items: z.array(fileItem) });

export const itemImport = z.object({
  items: z.array(fileItem.extend({ change: z.enum(['added', 'changed', 'same']) })).describe("In the file's order."),
});

export const audienceImport = z.object({
  rows: z.int().describe('The ids in the file, repeats included.'),
  sample: z.array(z.string()).describe('The first ten.'),
  column: z.string().nullable().describe('The heading of the column that was read. Null if it has none.'),
  audience: audience.optional().describe('Absent from a preview.'),
});

export type FileItems = z.infer<typeof fileItems>;
export type ItemImport = z.infer<typeof itemImport>;
export type AudienceImport = z.infer<typeof audienceImport>;
