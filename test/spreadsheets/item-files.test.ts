import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { dateStyle, workbook } from '../support/workbook.js';
import { itemsIn } from './reading.js';

const items = [
  { sku: '007', title: '红色跑鞋', price: 820, stock: 10 },
  { sku: 'A-43', title: '袜子', price: 1999, stock: 1500 },
  { sku: 'B9', title: '帽子', price: 113, stock: 0 },
];
const body = '007,红色跑鞋,8.20,10\nA-43,袜子,19.99,1500\nB9,帽子,1.13,0\n';
const english = `sku,title,price,stock\n${body}`;
const chinese = `商品编码,商品名称,秒杀价（元）,库存*\n${body}`;

test.for([
  ['UTF-8', english],
  ['UTF-8 with a mark', `\ufeff${chinese}`],
  ['GBK', iconv.encode(chinese, 'gbk')],
  ["Excel's Unicode text", iconv.encode(chinese.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
  ['big-endian UTF-16', iconv.encode(english, 'utf-16be', { addBOM: true })],
  ['semicolons and decimal commas', `sep=;\n${english.replaceAll(',', ';').replaceAll('.', ',')}`],
  ['bars', english.replaceAll(',', '|')],
  ['mixed line ends', english.replace('\n', '\r\n').replace('10\n', '10\r').trimEnd()],
  ['a title, empty rows and totals', `Spring, price list\n\n,,,\n${english}\n,,,\n合计,,29.32,1510\n`],
  [
    'a workbook in UTF-16',
    workbook(
      english.split('\n').map((line) => line.split(',')),
      { encoding: 'utf-16le' },
    ),
  ],
  ['padded cells', english.replaceAll(',', ' , ')],
  [
    'a workbook, with binary fractions',
    workbook([
      ['春季商品'],
      [],
      ['SKU', 'Title', 'Price', 'Stock'],
      ['007', '红色跑鞋', { attributes: '', xml: '<v>8.1999999999999993</v>' }, 10],
      ['A-43', '袜子', { attributes: '', xml: '<f>20-0.01</f><v>19.989999999999998</v>' }, '1,500'],
      ['B9', '帽子', '1.13', 0],
    ]),
  ],
])('items are read from %s', async ([, file]) => expect(await itemsIn(file)).toEqual(items));

const priced = (price, heading = 'price') => `sku,${heading},stock\nA,"${price}",1`;

test.for([
  ['9,90', 'CNY', 990],
  ['¥1,234.50', 'CNY', 123_450],
  ['1.234,50 €', 'EUR', 123_450],
  ['1\u00a0234,5', 'EUR', 123_450],
  ['９．９元', 'CNY', 990],
  ['1,234,567', 'USD', 123_456_700],
  ['1,500', 'JPY', 1500],
  ['1.234', 'KWD', 1234],
  ['150.000', 'VND', 150_000],
  ['150.000 ₫', 'VND', 150_000],
  ['Rp 150.000', 'IDR', 15_000_000],
  ['0', 'CNY', 0],
])('the price %s in %s is %i', async ([price, currency, amount]) =>
  expect(await itemsIn(priced(price), currency)).toMatchObject([{ price: amount }]),
);

test.for([
  ['1,500', 'CNY', 'ambiguous_number'],
  ['1.500', 'JPY', 'ambiguous_number'],
  ['1.23E+03', 'CNY', 'ambiguous_number'],
  ['0.125', 'CNY', 'too_many_decimals'],
  ['9.5', 'JPY', 'too_many_decimals'],
  ['$9.90', 'CNY', 'wrong_currency'],
  ['-1', 'CNY', 'bad_amount'],
  ['(1.00)', 'CNY', 'bad_amount'],
  ['1.2万', 'CNY', 'bad_amount'],
  ['1,2,3', 'CNY', 'bad_amount'],
  ['1000000000.01', 'CNY', 'out_of_range'],
  ['#REF!', 'CNY', 'error_cell'],
  ['', 'CNY', 'missing_value'],
  ['NULL', 'CNY', 'missing_value'],
  ['9 zł', 'EUR', 'wrong_currency'],
])('the price %s in %s is refused as %s', async ([value, currency, fault]) =>
  expect(await itemsIn(priced(value), currency)).toMatchObject([{ path: 'price', line: 2, column: 'B', fault, value }]),
);

const formatted = (value, format) =>
  workbook([
    ['sku', 'price', 'stock'],
    ['A', { value, format }, 1],
  ]);

test.for([
  [16.9915, 2, 'USD', { price: 1699 }],
  [1.005, '0.00', 'USD', { price: 101 }],
  [1274.5, '#,##0', 'JPY', { price: 1275 }],
  [19.99, '0', 'USD', { price: 1999 }],
  [15, '[$€-407]#,##0.00', 'EUR', { price: 1500 }],
  [15, '"¥"#,##0.00"/件"', 'CNY', { price: 1500 }],
  [15, 7, 'CNY', { price: 1500 }],
  [16.9915, '0.000', 'USD', { fault: 'too_many_decimals' }],
  [15, '[$€-407]#,##0.00', 'USD', { fault: 'wrong_currency' }],
  [15, '#,##0.00\\ "zł"', 'USD', { fault: 'wrong_currency' }],
  [15, '[$JPY] 0', 'USD', { fault: 'wrong_currency' }],
  [0.5, '0%', 'USD', { fault: 'bad_amount' }],
  [1.5, '0.0"万"', 'CNY', { fault: 'ambiguous_number' }],
])('the price %d in the format %s, in %s, gives %j', async ([value, format, currency, outcome]) =>
  expect(await itemsIn(formatted(value, format), currency)).toMatchObject([outcome]),
);

/** A workbook whose price is a formula, with these attributes of its `calcPr`. */
function calculated(stored, settings) {
  const rows = [
    ['sku', 'price', 'stock'],
    ['A', { attributes: '', xml: `<f>B9*0.5</f><v>${stored}</v>` }, 0],
  ];
  const parts = unzipSync(workbook(rows));
  const xml = strFromU8(parts['xl/workbook.xml']).replace(/<calcPr.*?>/, `<calcPr ${settings}/>`);
  return Buffer.from(zipSync({ ...parts, 'xl/workbook.xml': strToU8(xml) }));
}

test.for([
  [0, 'fullCalcOnLoad="1"'],
  [49.5, 'fullCalcOnLoad="true"'],
  [0, 'calcMode="manual" calcOnSave="0"'],
  ['', ''],
])('the result %j of a formula is no price under the settings %j', async ([stored, settings]) =>
  expect(await itemsIn(calculated(stored, settings))).toMatchObject([{ column: 'B', fault: 'error_cell' }]),
);

test.for(['', 'calcId="191029"', 'iterateCount="100" refMode="A1"', 'calcMode="manual"', 'calcOnSave="0"'])(
  'the result of a formula is read under the settings %j',
  async (settings) => expect(await itemsIn(calculated(0, settings))).toMatchObject([{ price: 0 }]),
);

test('a workbook that asks to be recalculated is read if its formulas are in other columns', async () => {
  const rows = [
    ['sku', 'price', 'stock', 'Margin'],
    ['A', 9, 5, { attributes: '', xml: '<f>B2*0.2</f><v>0</v>' }],
  ];
  expect(await itemsIn(workbook(rows, { uncalculated: true }))).toEqual([{ sku: 'A', price: 900, stock: 5 }]);
});

test.for([
  ['sku;price;stock\na;9,90;5,000', 'EUR', 'C'],
  ['sku;price;stock\na;9;5,000', 'EUR', 'C'],
  ['sku\tprice\tstock\na\t9\t5,000\nb\t1.234,5 €\t1', 'EUR', 'C'],
  ['sku,price,stock\na,150.000,1\nb,9.50,1', 'IDR', 'B'],
])('a mark that is the decimal one of %j sets off no thousands', async ([file, currency, column]) =>
  expect(await itemsIn(file, currency)).toMatchObject([{ line: 2, column, fault: 'ambiguous_number' }]),
);

test('a comma sets off thousands beside decimal points', async () =>
  expect(await itemsIn('sku;price;stock\na;9.90;5,000')).toMatchObject([{ price: 990, stock: 5000 }]));

test('a SKU that ends in .0 must be marked as text', async () =>
  expect(await itemsIn("sku,price,stock\n'2.0,1,1\n1001.0,1,1")).toMatchObject([{ line: 3, fault: 'bad_text' }]));

test("a heading's unit counts", async () => {
  expect(await itemsIn(priced('990', '价格(分)'))).toMatchObject([{ price: 990 }]);
  expect(await itemsIn(priced('9.90', 'Price (USD)'))).toMatchObject([{ line: 1, fault: 'wrong_currency' }]);
  expect(await itemsIn(priced('9.90', '价格(万元)'))).toMatchObject([{ line: 1, fault: 'ambiguous_number' }]);
});

test.for([
  ['sku,price,stock\nA,9,90,5', 'D'],
  ['sku,price,stock,note\nA,9,90,5,', 'C'],
])('a decimal comma with no quotation marks shifts no cell: %j', async ([file, column]) =>
  expect(await itemsIn(file)).toMatchObject([{ line: 2, column, fault: 'extra_cells' }]),
);

test('each fault has its line and column, as a spreadsheet would show them', async () => {
  const file = 'sku,title,price,stock\nA,"two\nlines",1,1.5\n\nA,,1,1\n1.23E+17,,1,-1\n..,,1,1';
  expect(await itemsIn(file)).toMatchObject([
    { line: 2, column: 'D', fault: 'bad_count' },
    { line: 4, column: 'A', fault: 'duplicate_sku' },
    { line: 5, column: 'A', fault: 'rounded_id' },
    { line: 5, column: 'D', fault: 'bad_count' },
    { line: 6, column: 'A', fault: 'bad_text' },
  ]);
  const dated = workbook([
    ['sku', 'price', 'stock'],
    ['A', { attributes: dateStyle, xml: '<v>46000</v>' }, 1],
  ]);
  expect(await itemsIn(dated)).toMatchObject([{ line: 2, column: 'B', fault: 'date_cell' }]);
});

test('missing and doubled columns are named', async () => {
  expect(await itemsIn('sku,price,秒杀价\nA,1,2')).toMatchObject([
    { path: 'price', column: 'C', fault: 'ambiguous_column' },
    { path: 'stock', fault: 'missing_column' },
  ]);
});

test('faults and items have their limits', async () => {
  const file = (price) =>
    ['sku,price,stock', ...Array.from({ length: 1001 }, (_, sku) => `${sku},${price},1`)].join('\n');
  expect(await itemsIn(file('free'))).toHaveLength(100);
  expect(await itemsIn(file('1'))).toMatchObject([{ line: 1002, fault: 'too_many_rows' }]);
});
