import type { NewItem } from '../../protocol/campaign-requests.js';
import { limits } from '../../protocol/limits.js';
import type { ItemRow } from '../../rules/campaigns/merge-items.js';
import { Faults, Flaw, unreadable } from './faults.js';
import { extraCells, fitsHeadings, isFurniture, type Names, noteOf, placesOf, rankOf } from './headings.js';
import { amountReader, type ReadAmount, readCount } from './number-cells.js';
import { readTable } from './read-table.js';
import { type Cell, isFilled, letterOf, type Row, textOf } from './rows.js';
import { readSku, readTitle } from './text-cells.js';

type Field = keyof NewItem;

const names: Record<Field, Names> = {
  sku: [
    'sku skuid skucode sku编码 sku编号 商品sku 规格编码',
    'itemid itemcode itemno productid productcode 商品编码 商品编号 商品id 产品编码 产品编号 商家编码 货号',
    'id code 编码 编号',
  ],
  title: [
    'title name itemname itemtitle productname producttitle 商品名称 商品名 商品标题 产品名称 名称 标题 品名',
    'item product 商品 规格',
  ],
  price: [
    'price saleprice unitprice 价格 商品价格 售价 销售价 单价 现价 秒杀价 秒杀价格 活动价 活动价格 促销价 拼团价 团购价',
  ],
  listPrice: ['listprice originalprice regularprice compareatprice msrp rrp 原价 划线价 市场价 吊牌价 标价'],
  stock: ['stock totalstock inventory 库存 总库存 库存数量 库存量 活动库存 秒杀库存', 'quantity qty units 数量'],
};

const fields = Object.keys(names) as Field[];
const required: Partial<Record<Field, string>> = {
  sku: 'sku or 商品编码',
  price: 'price or 价格',
  stock: 'stock or 库存',
};

interface ItemColumn {
  field: Field;
  place: number;
  read(cell: Cell | undefined): unknown;
}

function readerOf(field: Field, unit: string, currency: string): ItemColumn['read'] | Flaw {
  if (field === 'sku') return readSku;
  if (field === 'title') return readTitle;
  if (/[百千万]|000|thousand|^k$/.test(unit))
    return new Flaw('ambiguous_number', 'The heading multiplies its column. Write the numbers out in full.');
  if (field === 'stock') return (cell) => readCount(cell, limits.stock);
  const read: ReadAmount | Flaw = amountReader(currency, unit);
  return field === 'price' || read instanceof Flaw ? read : (cell) => (isFilled(cell) ? read(cell) : null);
}

function columnsOf(headings: Row, currency: string, faults: Faults): ItemColumn[] {
  const columns: ItemColumn[] = [];
  for (const field of fields) {
    const [place, second] = placesOf(names[field], headings);
    if (place === undefined) {
      const message = `No column has the heading ${required[field]}.`;
      if (required[field]) faults.add({ path: field, message, line: headings.line, fault: 'missing_column' });
      continue;
    }
    const twice = new Flaw('ambiguous_column', `Column ${letterOf(place)} is the ${field} too. Rename one of them.`);
    const read = second === undefined ? readerOf(field, noteOf(textOf(headings.cells[place])), currency) : twice;
    if (read instanceof Flaw) faults.inCell(headings, second ?? place, field, read);
    else columns.push({ field, place, read });
  }
  faults.throwIfAny();
  return columns;
}

/** `9,90` with no quotation marks, where the cell that it pushed past the headings is an empty one. */
function splitPriceIn({ cells, separator }: Row, headings: Row, columns: ItemColumn[]): ItemColumn | undefined {
  if (separator !== ',' || cells.length <= headings.cells.length) return undefined;
  const isSplit = (place: number) => /^\D*\d+,(\d{2}|\d{3}(\.\d+)?)$/.test(cells.slice(place, place + 2).join());
  return columns.find(({ field, place }) => (field === 'price' || field === 'listPrice') && isSplit(place));
}

export async function readItemRows(fd: number, { currency }: { currency: string }): Promise<ItemRow[]> {
  const faults = new Faults();
  const rows: ItemRow[] = [];
  const lineBySku = new Map<string, number>();

  function takeItem(row: Row, columns: ItemColumn[]): void {
    const { line } = row;
    if (rows.length === limits.items)
      throw unreadable('too_many_rows', `A campaign has ${limits.items} items at most.`, line);
    const values: Partial<Record<Field, unknown>> = {};
    for (const { field, place, read } of columns) {
      let value = read(row.cells[place]);
      if (field === 'sku' && typeof value === 'string') {
        const first = lineBySku.get(value);
        if (first === undefined) lineBySku.set(value, line);
        else value = new Flaw('duplicate_sku', `Line ${first} has this SKU too.`);
      }
      if (value instanceof Flaw) faults.inCell(row, place, field, value);
      else values[field] = value;
    }
    rows.push({ item: values as NewItem, line, stockColumn: letterOf(columns.at(-1)?.place as number) });
  }

  await readTable(fd, {
    isHeading: (text) => fields.some((field) => rankOf(names[field], text) >= 0),
    begin(head) {
      const counts = head.map((row) => fields.filter((field) => placesOf(names[field], row).length > 0).length);
      const headings = head[counts.indexOf(Math.max(...counts))] as Row;
      const columns = columnsOf(headings, currency, faults);
      const skuPlace = columns[0]?.place as number;
      const width = headings.cells.findLastIndex(isFilled) + 1;
      return (row) => {
        if (row.line <= headings.line || isFurniture(row, headings, skuPlace)) return;
        if (!fitsHeadings(row, width, faults)) return;
        const split = splitPriceIn(row, headings, columns);
        if (split) faults.inCell(row, split.place + 1, split.field, extraCells);
        else takeItem(row, columns);
      };
    },
  });
  faults.throwIfAny();
  if (rows.length === 0) throw unreadable('empty_file', 'The file has headings, but no items.');
  return rows;
}
