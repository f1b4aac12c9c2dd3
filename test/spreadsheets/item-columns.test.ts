import { expect, test } from 'vitest';
import { itemSourceOf, itemsIn } from './reading.js';

const ambiguous = (path, candidates) => [{ path, fault: 'ambiguous_column', candidates }];

test.for([
  '秒杀数量',
  '活动数量',
  '限量',
  '活动名额',
  'Flash qty',
  'Units for the sale',
  'Allocation',
  'For sale',
  '秒杀库存',
])('%s is a rival of the stock, and is read if it is named', async (heading) => {
  const file = `商品编码,秒杀价,库存,${heading}\na,59,5000,50`;
  const [fault] = await itemsIn(file);
  expect([fault]).toMatchObject(ambiguous('stock', ['C', 'D']));
  expect(fault.message).toContain(`C "库存" and D "${heading}"`);
  expect(await itemsIn(file, 'CNY', { stockColumn: heading })).toMatchObject([{ stock: 50 }]);
});

test.for([
  'Flash price',
  '优惠价',
  '特价',
  '抢购价',
  '會員價',
  'Sale price',
  'ourPrice',
  'Price tax excluded',
  'Promo',
  'Start price',
  'Sale price incl. shipping',
])('%s is a rival of the price, even if it is empty', async (heading) => {
  const file = (cell) => `sku,price,${heading},qty\na,14,${cell},100`;
  expect(await itemsIn(file(9))).toMatchObject(ambiguous('price', ['B', 'C']));
  expect(await itemsIn(file(''))).toMatchObject(ambiguous('price', ['B', 'C']));
  expect(await itemsIn(file(9), 'CNY', { priceColumn: 'C' })).toMatchObject([{ price: 900 }]);
});

test.for([
  ['Reference #;Price tax excluded;Unit price;Quantity', 'price', ['B', 'C']],
  ['sku;Price;Flash price (EUR);stock', 'price', ['B', 'C']],
  ['ID;Article no;price;stock', 'sku', ['A', 'B']],
  ['商品ID;规格ID;价格;库存', 'sku', ['A', 'B']],
  ['SKU;Seller SKU;price;stock', 'sku', ['A', 'B']],
])('%s leaves the %s in doubt', async ([headings, path, candidates]) =>
  expect(await itemsIn(`${headings}\n1;2;3;4`)).toMatchObject(ambiguous(path, candidates)),
);

test.for([
  '商品編號,售價,庫存',
  '商品编码 SKU,价格 Price,库存/Stock',
  'SKU,Price USD,Qty',
  'sku,price_in_usd,stock_quantity',
  'sku,价格（美元）,库存',
  '货号,拼团价格,活动数量',
  'Variant SKU,Variant Price,Variant Inventory Qty',
  'sku,Price $,stock,Price EUR',
  'seller-sku,Retail price,Qty on hand,Price (cost),Reorder quantity',
  'seller-sku,price,quantity,product-id,pending-quantity',
  'SKU,Price,Stock level',
  'SKU,Discount price,Available quantity',
  '宝贝ID,一口价,宝贝数量',
  '料號,折扣價,可用庫存,評價數',
  'sku,price,stock,Cost price,Low stock amount,ID,Limit per order',
  '商品编码,秒杀价,秒杀库存,日常价,仓库库存,销量,每单限购,供应商编码',
])('the first three columns of %s are read', async (headings) => {
  const file = `${headings}\n${headings.split(',').map((_, place) => ['a', 9, 5][place] ?? 7)}`;
  expect(await itemsIn(file, 'USD')).toEqual([{ sku: 'a', price: 900, stock: 5 }]);
});

test('a column of words is no rival of a number', async () =>
  expect(await itemsIn('sku,price,stock,Price band,Stock level\na,9,5,cheap,low')).toMatchObject([{ price: 900 }]));

test('an unknown heading is not read, but suggested', async () =>
  expect(await itemsIn('sku,Price per kg,stock\na,9,5')).toMatchObject([
    { path: 'price', fault: 'missing_column', candidates: ['B'] },
  ]));

test('columns are named by heading or by letter, in any language or with no headings', async () => {
  const item = [{ sku: 'a', price: 990, stock: 5 }];
  const letters = { skuColumn: 'A', priceColumn: 'C', stockColumn: 'B' };
  const german = 'Angebot\nArtikel;Menge;Preis\na;5;9,90';
  const headings = { skuColumn: 'artikel', priceColumn: 'Preis', stockColumn: 'Menge' };
  expect(await itemsIn(german, 'EUR', headings)).toEqual(item);
  expect(await itemsIn(german, 'EUR', letters)).toEqual(item);
  expect(await itemsIn('a,5,9.90', 'EUR', letters)).toEqual(item);
  expect(await itemsIn('sku,stock,price,name\na,5,9.90,x', 'EUR', { titleColumn: '-' })).toEqual(item);
  expect(await itemsIn(german, 'EUR', { ...letters, titleColumn: 'Z', listPriceColumn: 'UVP' })).toMatchObject([
    { path: 'title', fault: 'missing_column' },
    { path: 'listPrice', fault: 'missing_column' },
  ]);
});

test.for([
  ['sku,price,currency,stock\na,15,USD,5\nb,1500,JPY,5', 3],
  ['sku,price,币种,stock\na,15,美元,5\nb,15,人民币,5', 3],
  ['sku,price,Store currency,stock\na,15,$,5\nb,15,€,5', 3],
  ['sku,price,Currency of sale,stock\na,15,EUR,5', 2],
  ['Spring list. Prices in EUR\nsku,price,stock\na,15,5', 2],
  ['sku,Price EUR,stock\na,15,5', 1],
  ['sku,Price (JPY incl. tax),stock\na,15,5', 1],
])('%j is not in dollars', async ([file, line]) =>
  expect(await itemsIn(file, 'USD')).toMatchObject([{ line, fault: 'wrong_currency' }]),
);

test('the answer says which columns were read, and which were passed over', async () =>
  expect(await itemSourceOf('sku,note,price,stock\na,,9,5\nb,new,8,4\nTotal,,,9')).toEqual({
    encoding: 'utf-8',
    columns: [
      { letter: 'A', heading: 'sku', example: 'a', readAs: ['sku'] },
      { letter: 'B', heading: 'note', example: 'new', readAs: [] },
      { letter: 'C', heading: 'price', example: '9', readAs: ['price'] },
      { letter: 'D', heading: 'stock', example: '5', readAs: ['stock'] },
    ],
    hiddenRows: 0,
    rowsPassedOver: 1,
  }));

test.for([
  ['Discount', '5'],
  ['Discount %', '20'],
  ['% off', '20'],
  ['Discount rate', '0.2'],
  ['折扣', '八折'],
  ['立减', '5'],
  ['滿減', '5'],
])('%s with the value %s leaves the price in doubt, until its column is named', async ([heading, value]) => {
  const file = `sku,price,${heading},stock\na,14,,5\nb,14,${value},5`;
  const faults = await itemsIn(file);
  expect(faults).toMatchObject(ambiguous('price', ['B', 'C']));
  expect(faults[0].message).toContain(`B "price" may be before or after C "${heading}"`);
  expect(await itemsIn(file, 'CNY', { priceColumn: 'price' })).toMatchObject([{ price: 1400 }, { price: 1400 }]);
});

test('a column of discounts is passed over only if it is known to hold none', async () => {
  const start = 'sku,price,stock,Discount,Discount code\n';
  expect(await itemsIn(`${start}a,14,5,0%,SAVE5\nb,14,5,,`)).toMatchObject([{ price: 1400 }, { price: 1400 }]);
  const plain = Array.from({ length: 40 }, (_, place) => `a${place},14,5,,\n`).join('');
  expect(await itemsIn(`${start}${plain}b,14,5,3,`)).toMatchObject(ambiguous('price', ['B', 'D']));
});

test.for([
  ...['On sale', 'Flash sale', 'Clearance', 'Sale USD', '秒杀', '券後'].map((heading) => [heading, 'price', 'B']),
  ...['Remaining', '限额', '投放', '現貨'].map((heading) => [heading, 'stock', 'C']),
])('numbers under %s leave the %s in doubt', async ([heading, path, letter]) =>
  expect(await itemsIn(`sku,price,stock,${heading}\na,14,500,9`, 'USD')).toMatchObject(ambiguous(path, [letter, 'D'])),
);

test.for([
  ['sku,Price (old),stock', 'price'],
  ['sku,价格（进货）,stock', 'price'],
  ['sku,price,Qty (sold)', 'stock'],
])('a note makes %s a file with no %s', async ([headings, path]) =>
  expect(await itemsIn(`${headings}\na,9,5`)).toMatchObject([{ path, fault: 'missing_column' }]),
);

test.for(['Total (1 item)', '汇总', '合计（共 1 种商品）'])('the row %s is no item', async (label) =>
  expect(await itemsIn(`sku,price,stock\na,9,5\n${label},9,5`)).toEqual([{ sku: 'a', price: 900, stock: 5 }]),
);

test.for([
  ['Price (per kg),stock', 'price', 'B'],
  ['价格(元/斤),库存', 'price', 'B'],
  ['价格(角),库存', 'price', 'B'],
  ['价格,库存(箱)', 'stock', 'C'],
])('in %s a measure makes the %s uncertain, until its column is named', async ([headings, path, column]) => {
  const file = `sku,${headings}\na,14,5`;
  expect(await itemsIn(file)).toMatchObject([{ path, fault: 'missing_column' }]);
  expect(await itemsIn(file, 'CNY', { [`${path}Column`]: column })).toMatchObject([{ price: 1400, stock: 5 }]);
});

test('summaries and examples are no items, and an item that is called Total is one', async () => {
  const file = 'name,sku,price,stock\n示例,x1,1,1\nTotal,tp-1,14,5\nSum,,14,5\nAverage,,14,5\nTotal,1,14,5';
  expect(await itemsIn(file)).toMatchObject([{ sku: 'tp-1', title: 'Total' }]);
});
