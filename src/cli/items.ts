import type { Command } from 'commander';
import { type OutputOptions, runExport, withOutputFlags } from './export.js';
import { addImport, type ImportOptions, importing, previewNote } from './import.js';
import { textTable } from './text-table.js';

export function addItemsCommand(program: Command): void {
  const items = program.command('items').description("import and export a campaign's items, on the database itself");

  addImport(items, 'the campaign')
    .description('add and change items from a file, all or nothing')
    .option('--sku-column <heading>', 'the heading or the letter of the column of SKUs')
    .option('--price-column <heading>', 'the same for prices')
    .option('--stock-column <heading>', 'the same for stock')
    .option('--title-column <heading>', 'the same for titles, or - for none')
    .option('--list-price-column <heading>', 'the same for list prices, or - for none')
    .option('--per-buyer-limit-column <heading>', 'the same for limits, or - for none')
    .option('--image-url-column <heading>', 'the same for pictures, or - for none')
    .option('--currency-column <heading>', 'the same for currencies, or - for none')
    .action(async (id: string, file: string, options: ImportOptions) => {
      const { importItemFile, describeSource } = await importing();
      const result = await importItemFile(id, file, options);
      if (options.json) return console.log(JSON.stringify(result));
      const rows = result.items.map(({ change, sku, price, listPrice, stock, perBuyerLimit, title }) =>
        [change, sku, price, listPrice ?? '', stock, perBuyerLimit ?? '', title?.replace(/\p{Cc}/gu, ' ') ?? ''].map(
          String,
        ),
      );
      console.log(textTable([['CHANGE', 'SKU', 'PRICE', 'LIST PRICE', 'STOCK', 'LIMIT', 'TITLE'], ...rows]));
      console.log(describeSource(result.source).join('\n'));
      console.log(`Prices are in minor units. ${options.preview ? previewNote : 'The items are stored.'}`);
    });

  withOutputFlags(items.command('export'))
    .description("write a campaign's items as CSV, which imports again")
    .argument('<id>', 'the campaign')
    .action((id: string, options: OutputOptions) =>
      runExport(options, ({ exportItemFile }, exportOptions) => exportItemFile(id, exportOptions)),
    );
}
