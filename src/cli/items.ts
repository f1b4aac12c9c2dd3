import type { Command } from 'commander';
import { addImport, type ImportOptions, importing, previewNote } from './import.js';
import { textTable } from './text-table.js';

export function addItemsCommand(program: Command): void {
  addImport(program.command('items').description("import a campaign's items, on the database itself"), 'the campaign')
    .description('add and change items from a file, all or nothing')
    .action(async (id: string, file: string, options: ImportOptions) => {
      const result = await (await importing()).importItemFile(id, file, options);
      if (options.json) return console.log(JSON.stringify(result));
      const rows = result.items.map(({ change, sku, price, listPrice, stock, title }) =>
        [change, sku, price, listPrice ?? '', stock, title?.replace(/\p{Cc}/gu, ' ') ?? ''].map(String),
      );
      console.log(textTable([['CHANGE', 'SKU', 'PRICE', 'LIST PRICE', 'STOCK', 'TITLE'], ...rows]));
      console.log(`Prices are in minor units. ${options.preview ? previewNote : 'The items are stored.'}`);
    });
}
