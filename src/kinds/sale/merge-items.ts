import { isDeepStrictEqual } from 'node:util';
import type { NewItem } from '../../protocol/campaign-requests.js';
import type { FieldError } from '../../protocol/file-faults.js';
import type { ItemImport } from '../../protocol/imports.js';
import { limits } from '../../protocol/limits.js';
import { toDecimal } from '../../protocol/minor-units.js';
import { invalidFile } from '../../protocol/problems.js';
import { unchanged } from '../../protocol/unchanged.js';
import type { Book } from '../../rules/book.js';
import { type Item, makeItem } from '../../rules/campaigns/item.js';
import { publishRevision, type Revision, revisionWeight } from '../../rules/campaigns/revision.js';
import type { Operation } from '../../rules/command.js';
import { countUnits, stockItem } from '../../rules/stock.js';
import { refuseItemRevision } from './edit-items.js';
import { refusePrice } from './whole-price.js';

/** An item, and where its file has it. A field that the file has no column for is absent. */
export interface ItemRow {
  item: NewItem;
  line: number;
  stockColumn: string;
}

function faultsOf({ items, campaign: { terms } }: Book, rows: ItemRow[]): FieldError[] {
  const errors: FieldError[] = [];
  let count = items.size;
  for (const { item, line, stockColumn: column } of rows) {
    const present = items.get(item.sku);
    const taken = present ? present.held + present.sold : 0;
    if (item.stock < taken) {
      const message = `The stock is the total, and ${taken} units are held or sold.`;
      errors.push({ path: 'stock', message, line, column, fault: 'stock_in_use', value: String(item.stock) });
    }
    if (refusePrice(terms, item.price, present)) {
      const message = "The campaign's discount would take the whole price.";
      errors.push({
        path: 'price',
        message,
        line,
        fault: 'whole_price_off',
        value: toDecimal(item.price, terms.currency),
      });
    }
    if (!present && ++count === limits.items + 1)
      errors.push({ path: '', message: `A campaign has ${limits.items} items at most.`, line, fault: 'too_many_rows' });
  }
  return errors.slice(0, limits.fileFaults);
}

function outcomeOf(present: Item | undefined, item: NewItem): ItemImport['items'][number] {
  const { sku, title = null, price, listPrice = null, stock } = { ...present, ...item };
  const same = isDeepStrictEqual({ ...present, ...item }, present);
  return { sku, title, price, listPrice, stock, change: present ? (same ? 'same' : 'changed') : 'added' };
}

/** Adds and changes items in one revision. Those that the rows do not name stay as they are. */
export const mergeItems: Operation<Revision & { rows: ItemRow[]; preview?: boolean }, Pick<ItemImport, 'items'>> = {
  weight: revisionWeight,
  decide(book, input) {
    const refusal = refuseItemRevision(book, input);
    if (refusal) return refusal;
    const errors = faultsOf(book, input.rows);
    if (errors.length > 0) return invalidFile(errors);
    const items = input.rows.map(({ item }) => outcomeOf(book.items.get(item.sku), item));
    if (input.preview) return { items };
    if (items.every(({ change }) => change === 'same')) return unchanged({ items });

    for (const { item } of input.rows) {
      const present = book.items.get(item.sku);
      if (present) {
        countUnits(book, present, 'stock', item.stock - present.stock);
        Object.assign(present, item);
      } else stockItem(book, makeItem(book.campaign.id, book.items.size, item));
    }
    publishRevision(book);
    return { items };
  },
};
