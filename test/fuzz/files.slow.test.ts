import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { z } from 'zod';
import type { Ledger } from '../../src/ledger/ledger.js';
import { newItem } from '../../src/protocol/campaign-requests.js';
import { fieldError } from '../../src/protocol/file-faults.js';
import { limits } from '../../src/protocol/limits.js';
import { opaque } from '../../src/protocol/values.js';
import { exportItems } from '../../src/spreadsheets/export-items.js';
import type { CsvPiece } from '../../src/spreadsheets/write-csv.js';
import { idsIn, itemsIn } from '../spreadsheets/reading.js';
import { workbook } from '../support/workbook.js';
import { anyPlace, expectEvenGrowth, expectPlainWords, fuzz, fuzzGrowth, mutated, near, opaqueIds } from './fuzzing.js';

const faults = z.array(fieldError.required({ fault: true })).min(1);

async function expectValuesOrFaults(file: string | Buffer): Promise<void> {
  for (const [read, value] of [
    [await itemsIn(file), newItem],
    [await idsIn(file), opaque],
  ] as const) {
    if (read === 'too_large') continue;
    const isRefusal = Object.hasOwn(read[0], 'fault');
    (isRefusal ? faults : z.array(value)).parse(read);
    if (isRefusal) for (const { message } of read) expectPlainWords(message);
  }
}

const tables = fc.constantFrom(
  'sku,title,price,stock,buyerId\r\nA-1,"Shoe, red",9.90,5,u1\r\nB-2,Sock,"1,299.00",0,u2\r\ntotal,,,5,\r\n',
  '单位：元\n商品编码;秒杀价(元);库存;限购;用户ID\n007;9,9;10件;不限;="0012"\n合计;;10;;\n',
  '+-----+-------+-------+\n| sku | price | stock |\n+-----+-------+-------+\n| a | 1 | 2 |\n+-----+-------+-------+\n1 row in set\n',
  'Handle,Title,Variant SKU,Variant Price,Variant Inventory Qty,Image Src\nshoe,Shoe,s1,10,3,https://img.example/a.png\nshoe,,s2,11,4,\n',
  'SKU,Name,Sale price,Regular price,Stock,Date sale price ends\nw1,Hat,8,10,3,2199-01-01\nw2,Cap,,12,3,\n',
  'Members\n\n1001\n1002\nann@example.com\n',
);
const tablePieces = ['total', 'sku', 'price', '|', '---', '""', '\r\n', '(', 'id'];

fuzz('a damaged table gives values that the API takes, or faults', 60, near(tables, tablePieces), expectValuesOrFaults);

fuzz('so do any bytes', 15, fc.uint8Array({ maxLength: 200 }), (bytes) => expectValuesOrFaults(Buffer.from(bytes)));

fuzzGrowth('a table', 8, tables, tablePieces, (file) => Promise.all([itemsIn(file), idsIn(file)]));

test('the work on a row of totals grows no faster than its id', () =>
  expectEvenGrowth(idsIn, (length) => `name,buyerId\ntotal,${'a'.repeat(length)}!\n`));

const items = fc.uniqueArray(
  fc.record({
    sku: opaqueIds.filter((sku) => sku !== '.' && sku !== '..'),
    title: fc.option(opaqueIds),
    price: fc.integer({ min: 0, max: limits.price }),
    listPrice: fc.option(fc.integer({ min: 0, max: limits.price })),
    stock: fc.nat(limits.stock),
    perBuyerLimit: fc.option(fc.integer({ min: 1, max: limits.quantity })),
  }),
  { selector: ({ sku }) => sku, minLength: 1, maxLength: 5 },
);

async function expectToComeBack([items, currency]): Promise<void> {
  const ledger = { find: { campaign: async () => ({ items, currency }) } } as unknown as Ledger;
  let file = '';
  for await (const { text } of (await exportItems(ledger, 'sale')) as AsyncGenerator<CsvPiece>) file += text;
  expect(await itemsIn(file, currency)).toEqual(items.map((item) => ({ ...item })));
}

fuzz(
  'items come back from their export',
  30,
  fc.tuple(items, fc.constantFrom('CNY', 'JPY', 'KWD', 'IDR')),
  expectToComeBack,
);

test('so do those whose SKU reads like a heading, a total or an example', () => {
  const rest = { title: 'Sum', price: 1, listPrice: null, stock: 1, perBuyerLimit: null };
  const skus = ['a', 'sku', 'total', 'Subtotal (2)', '小计', 'sum', '示例', "'total"];
  return expectToComeBack([skus.map((sku) => ({ sku, ...rest })), 'CNY']);
});

const book = workbook([
  ['sku', 'price', 'stock', 'buyerId'],
  ['a&b', { value: 9.9, format: '"¥"#,##0.00' }, 5, { value: 12, format: '00000' }],
  [
    { attributes: 't="inlineStr"', xml: '<is><t>&#134071;_x0041_</t></is>' },
    { attributes: '', xml: '<f>1+1</f><v>2</v>' },
    0,
    1001,
  ],
]);
const parts = unzipSync(book);
const xmlPieces = [
  '</c>',
  '<c>',
  '<row>',
  '&#0;',
  '&amp;',
  '1e999',
  '.5',
  '-1',
  '9'.repeat(20),
  't="s"',
  '<![CDATA[',
  '../',
  ';;',
  '[$-',
];
const sheet = 'xl/worksheets/sheet2.xml';
const xmlOf = (path: string) => fc.constant(Buffer.from(parts[path]).toString());
const bookWith = (path: string, xml: string) =>
  Buffer.from(zipSync({ ...parts, [path]: Buffer.from(xml) }, { level: 0 }));
const damagedParts = fc
  .constantFrom(...Object.keys(parts), sheet, sheet, sheet)
  .chain((path) => fc.tuple(fc.constant(path), mutated(xmlOf(path), xmlPieces)));

fuzz('a workbook with damaged XML gives values or faults', 25, damagedParts, ([path, xml]) =>
  expectValuesOrFaults(bookWith(path, xml)),
);

fuzz('so does one with a damaged byte', 15, fc.tuple(anyPlace, fc.nat(255)), ([place, byte]) =>
  expectValuesOrFaults(Buffer.from(book).fill(byte, place % book.length, (place % book.length) + 1)),
);

fuzzGrowth('a sheet', 4, xmlOf(sheet), xmlPieces, (xml) => idsIn(bookWith(sheet, xml)));

const idsWith = (attributes: string, value: string) =>
  idsIn(workbook([['buyerId'], ['first'], [{ attributes, xml: `<v>${value}</v>` }]]));

const storedNumbers = near(fc.constantFrom('1', '12', '1.5', '1E+3'), ['x', 'e999', 'NaN']).filter((text) =>
  /^[\w.+ -]+$/.test(text),
);

async function expectOwnValue(value: string): Promise<void> {
  const [, asNumber] = await idsWith('', value);
  if (asNumber !== undefined) {
    expect(value).toMatch(/^ *[+-]?[\d.]+(e[+-]?\d+)? *$/i);
    expect(Math.abs(Number(asNumber) - Number(value))).toBeLessThanOrEqual(Math.abs(Number(value)) / 1e14);
  }
  if (!/^ *\d+ *$/.test(value)) expect(await idsWith('t="s"', value)).toMatchObject([{ fault: 'damaged_workbook' }]);
}

fuzz('no id is made up for a cell that holds no number, or names no text', 10, storedNumbers, expectOwnValue);

test.each(['abc', '1e999', '0x10', ' ', '1.5', '2.25'])('nor for a stored value of %j', expectOwnValue);

test('rows whose numbers are too large to count are not passed over', async () => {
  const xml = Buffer.from(parts[sheet])
    .toString()
    .replace('<row r="1"', `<row r="${'9'.repeat(20)}"`);
  expect(await idsIn(bookWith(sheet, xml))).toMatchObject([{ fault: 'damaged_workbook' }]);
});
