import { expect, test } from 'vitest';
import { workbook } from '../support/workbook.js';
import { itemSourceOf, itemsIn } from './reading.js';

const fileWith = (heading: string, ...cells: string[]) =>
  [`sku,price,stock,${heading}`, ...cells.map((cell, place) => `s${place},1,5,${cell}`)].join('\n');

const valuesOf = async (field: string, file, choices = {}) =>
  (await itemsIn(file, 'CNY', choices)).map((item) => item[field]);

const [front, back] = ['https://shop.example/front.jpg', 'https://shop.example/back.jpg'];

test.for([
  'perBuyerLimit',
  'Per buyer limit',
  'Limit per customer',
  'Max qty per person',
  'Purchase limit',
  '限购',
  '限購數量',
  '每人限购（件）',
  '限购(0为不限)',
  '限购 Purchase limit',
])('%s is the limit', async (heading) => expect(await valuesOf('perBuyerLimit', fileWith(heading, '2'))).toEqual([2]));

test.for([
  'Download limit',
  'max_cart_qty',
  'Order limit',
  'Purchase limit (per order)',
  'Sold individually?',
  '每单限购',
  '每日限购',
  '限购(每单)',
  '限购(件/天)',
  '限购(次)',
  '限购(1是0否)',
  '是否限购',
])('%s is no limit for a buyer', async (heading) =>
  expect(await itemsIn(fileWith(heading, '1'))).toEqual([{ sku: 's0', price: 100, stock: 5 }]),
);

test('limits are read as people type them, and so is the lack of one', async () => {
  const file = fileWith('限购', '2件', '每人限购3件', '４', '5件/人', '6.0', '', '0', '-1', '不限', 'Unlimited', '/');
  expect(await valuesOf('perBuyerLimit', file)).toEqual([2, 3, 4, 5, 6, null, null, null, null, null, null]);
});

test('a limit that cannot be read is left as it is with a warning, or is a fault if its column is named', async () => {
  const file = fileWith('限购', '2', '每日1件', '99999');
  const problems = [
    { path: 'perBuyerLimit', line: 3, column: 'D', fault: 'bad_count', value: '每日1件' },
    { path: 'perBuyerLimit', line: 4, fault: 'out_of_range' },
  ];
  expect(await valuesOf('perBuyerLimit', file)).toEqual([2, undefined, undefined]);
  expect(await itemSourceOf(file)).toMatchObject({ warnings: problems });
  expect(await itemsIn(file, 'CNY', { perBuyerLimitColumn: 'D' })).toMatchObject(problems);
  expect(await valuesOf('perBuyerLimit', fileWith('限购', '2'), { perBuyerLimitColumn: '-' })).toEqual([undefined]);
});

test('of two limits neither is read, until one is named', async () => {
  const file = fileWith('限购,Purchase limit', '2,3');
  expect(await valuesOf('perBuyerLimit', file)).toEqual([undefined]);
  expect(await itemSourceOf(file)).toMatchObject({ warnings: [{ fault: 'ambiguous_column', candidates: ['D', 'E'] }] });
  expect(await valuesOf('perBuyerLimit', file, { perBuyerLimitColumn: 'E' })).toEqual([3]);
});

test.for([
  ['perBuyerLimit', '限购', '是', '否'],
  ['imageUrl', 'base_image', '/m/b/bag.jpg', '/m/b/cap.jpg'],
  ['imageUrl', '图片', 'javascript:alert(1)', '#VALUE!'],
])('a column for %s that holds something else clears nothing: %s', async ([field, heading, ...cells]) => {
  const file = fileWith(heading, ...cells, '');
  expect(await valuesOf(field, file)).toEqual([undefined, undefined, undefined]);
  expect(await itemSourceOf(file)).toMatchObject({ columns: [{}, {}, {}, { readAs: [] }], warnings: [{ line: 2 }] });
});

test('an empty column clears limits, but pictures only if it is named, as they may be pasted over it', async () => {
  const file = workbook([
    ['商品编码', '价格', '库存', '限购', '图片'],
    ['a', 1, 5],
  ]);
  expect(await itemsIn(file)).toEqual([{ sku: 'a', price: 100, stock: 5, perBuyerLimit: null }]);
  expect(await valuesOf('imageUrl', file, { imageUrlColumn: '图片' })).toEqual([null]);
});

test.for(['imageUrl', 'Image URL', 'Images', 'Photo', 'image_link', '图片', '商品主图', '圖片鏈接'])(
  'the first URL under %s is the picture',
  async (heading) => {
    const resized = 'https://cdn.example/w_300,h_200/a.jpg';
    const file = fileWith(heading, `"${front}, ${back}"`, `"${front}\n${back}"`, `"${resized}"`, '//a.example/图', '');
    expect(await valuesOf('imageUrl', file)).toEqual([front, front, resized, 'https://a.example/图', null]);
  },
);

test.for(['Image Src,Variant Image', 'Product image URL,Variant image URL'])(
  "under Shopify's %s a variant has its own picture, or else its product's first",
  async (headings) => {
    const blue = 'https://shop.example/blue.jpg';
    const file = [
      `Handle,Title,SKU,Price,Stock,${headings}`,
      `tee,Tee,s,1,5,${front},`,
      `tee,,m,1,5,${back},`,
      `tee,,l,1,5,,${blue}`,
      'cap,Cap,c,1,5,,',
    ].join('\n');
    expect(await valuesOf('imageUrl', file)).toEqual([front, front, blue, null]);
    expect(await valuesOf('imageUrl', file, { imageUrlColumn: 'G' })).toEqual([null, null, blue, null]);
  },
);
