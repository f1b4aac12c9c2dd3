import { z } from 'zod';
import { fieldError } from './file-faults.js';

export const encoding = z.enum([
  'utf-8',
  'utf-16',
  'utf-16le',
  'utf-16be',
  'gbk',
  'gb18030',
  'big5',
  'shift_jis',
  'euc-kr',
  'windows-1250',
  'windows-1251',
  'windows-1252',
  'windows-1258',
]);

export type Encoding = z.infer<typeof encoding>;

const fileColumn = z.object({
  letter: z.string().describe('As a spreadsheet names the column, such as `B`.'),
  heading: z.string().nullable(),
  example: z.string().nullable().describe('The first value under the heading.'),
  readAs: z
    .array(z.enum(['sku', 'title', 'price', 'listPrice', 'stock', 'perBuyerLimit', 'imageUrl', 'currency', 'buyerId']))
    .describe('Empty if the column was skipped.'),
});

export const fileSource = z
  .object({
    encoding: encoding.nullable().describe('Null for a workbook.'),
    columns: z.array(fileColumn),
    hiddenRows: z.int().describe('How many rows under the headings are hidden or filtered out.'),
    rowsPassedOver: z.int().describe('How many rows under the headings were skipped, such as totals.'),
    warnings: z
      .array(fieldError)
      .optional()
      .describe(
        'The limits and pictures that were not read, and why. An item whose cell cannot be read keeps its ' +
          'value. A column that holds something else, such as yes and no, is skipped, and its empty cells clear ' +
          'nothing. If two columns could be meant, neither is read. Name the column to turn these warnings into ' +
          'faults.',
      ),
  })
  .meta({ id: 'FileSource', description: 'How a file was read. In a refusal, as far as it was read.' });

export type FileSource = z.infer<typeof fileSource>;
export type FileColumn = z.infer<typeof fileColumn>;
export type FileField = FileColumn['readAs'][number];
