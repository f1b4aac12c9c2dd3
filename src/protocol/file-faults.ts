import { z } from 'zod';

export const fileFault = z
  .enum([
    // Of the whole file.
    'empty_file',
    'old_excel',
    'encrypted_workbook',
    'damaged_workbook',
    'several_sheets',
    'hidden_sheets',
    'hidden_rows',
    'not_a_table',
    'bad_encoding',
    'bad_quotes',
    'line_too_long',
    'too_many_rows',
    // Of its headings.
    'missing_column',
    'ambiguous_column',
    'unclear_heading',
    // Of a row or a cell.
    'extra_cells',
    'missing_value',
    'bad_text',
    'rounded_id',
    'date_cell',
    'error_cell',
    'duplicate_sku',
    'bad_amount',
    'ambiguous_number',
    'too_many_decimals',
    'wrong_currency',
    'unclear_offer',
    'bad_count',
    'out_of_range',
    'stock_in_use',
    'whole_price_off',
  ])
  .meta({
    id: 'FileFault',
    description:
      'What is wrong with a file. The `message` beside it says how to fix it.\n\n' +
      '`old_excel` is an .xls or .et file. `extra_cells` is a row with more cells than headings, as when `9,90` ' +
      'has no quotation marks. `error_cell` is a formula that failed, has no result or needs recalculating. ' +
      '`unclear_offer` is a sale price that is above the regular price, has ended, or has an unreadable end ' +
      'date. `stock_in_use` is stock below what is held, sold or kept back. `whole_price_off` means that the ' +
      "campaign's discount would take the whole price. In a free campaign, any price but 0 is `out_of_range`.",
  });

export type FileFault = z.infer<typeof fileFault>;

export const fieldError = z.object({
  path: z.string().describe("In a file: the column's field, such as `sku`, `price` or `buyerId`, or else empty."),
  message: z.string(),
  line: z.int().optional().describe('In a file: the row as a spreadsheet numbers it, from 1.'),
  column: z.string().optional().describe('In a file: the column as a spreadsheet names it, such as `B`.'),
  fault: fileFault.optional().describe('In a file: what is wrong, as a stable code.'),
  value: z.string().optional().describe('In a file: what the cell holds, cut to 128 characters.'),
  candidates: z.array(z.string()).optional().describe('In a file: the letters of the columns that could be meant.'),
});

export type FieldError = z.infer<typeof fieldError>;
