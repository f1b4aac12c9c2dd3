import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { textCell, writeCsv } from '../../src/spreadsheets/write-csv.js';
import { dateStyle, workbook } from '../support/workbook.js';
import { idsIn } from './reading.js';

const ids = ['00123', '123456789012345678', 'auth0|7', '12e345'];
const list = ids.join('\r\n');

test.for([
  ['a bare list', list],
  ['a list in a Markdown fence', `\`\`\`text\n${list}\n\`\`\`\n`],
  ['a list under a title', `双11会员名单\n\n${list}\n\n`],
  ['a heading under a title, in GBK', iconv.encode(`内部资料\n用户ID\n${list}`, 'gbk')],
  ['one column of several', `序号;姓名;User ID\n${ids.map((id, place) => `${place};张三;${id}`).join('\n')}`],
  ['cells that other systems mark as text', `id\n="00123"\n"\t123456789012345678"\n auth0|7\u00a0\n'12e345`],
  ['a workbook', workbook([[{ value: 123, format: '00000' }], [], ...ids.slice(1).map((id) => [id])])],
  ['the sheet after a cover', workbook([['会员编号'], ...ids.map((id) => [id])], { cover: [['Exported by Ann']] })],
])('ids are read from %s', async ([, file]) => expect(await idsIn(file)).toEqual(ids));

test.for([
  [['ann', 'user', 'bob']],
  [['张三', '001', '002']],
  [['用户1', '用户2']],
  [['a', 'total']],
  [['a', '001']],
  [['david', 'ann']],
  [['张三', '小号', '李四']],
  [['a_key', 'b_key']],
])('no id of the bare list %j is taken for a heading', async ([bare]) =>
  expect(await idsIn(bare.join('\n'))).toEqual(bare),
);

test('a column is chosen by its heading or its letter, and never guessed', async () => {
  const file = 'card,note\n001,a\n002,b';
  expect(await idsIn(file)).toMatchObject([{ fault: 'missing_column' }]);
  expect(await idsIn(file, { column: 'Card' })).toEqual(['001', '002']);
  expect(await idsIn('a,001\nb,002', { column: 'B' })).toEqual(['001', '002']);
  expect(await idsIn('user id,member id\n1,2')).toMatchObject([{ fault: 'ambiguous_column' }]);
});

test.for([
  '工号',
  '卡号',
  '用戶編號',
  'Name',
  'Employee No.',
  'Email Address',
  'Kundennummer',
  'Column1',
  'Members\n学号',
  '用户ID\nuser_id',
])('the heading %j is no buyer, with or without the letter of its column', async (heading) => {
  expect(await idsIn(`${heading}\n1001\n1002`)).toEqual(['1001', '1002']);
  expect(await idsIn(`${heading}\n1001\n1002`, { column: 'A' })).toEqual(['1001', '1002']);
});

test('a first row that is unlike the rest is refused, until the caller says what it is', async () => {
  const numbers = ['1001', '1002', '1003'];
  const file = ['Gold', ...numbers].join('\n');
  const unclear = [{ fault: 'unclear_heading', line: 1 }];
  expect(await idsIn(file)).toMatchObject(unclear);
  expect(await idsIn('Gold,Points\nann,1\nbob,2\ncy,3', { column: 'A' })).toMatchObject(unclear);
  expect(await idsIn('Karte,Punkte\n1,5\n2,6', { column: 'A' })).toMatchObject(unclear);
  expect(await idsIn(file, { firstRow: 'heading' })).toEqual(numbers);
  expect(await idsIn(file, { firstRow: 'id' })).toEqual(['Gold', ...numbers]);
  expect(await idsIn('name\nann', { firstRow: 'id' })).toEqual(['name', 'ann']);
});

test.for([
  'Loyalty\n1001',
  'loyalty\nu1\nu2',
  '金卡\n1001\n1002',
  'vip_list_2\n1001\n1002\n1003',
  '0\n1001\n1002\n1003',
])('the first row of %j is in doubt', async (file) =>
  expect(await idsIn(file)).toMatchObject([{ fault: 'unclear_heading', line: 1 }]),
);

test.for([
  ['psql', 'shop=# select * from vips;\n user_id \n---------\n    1001\n    1002\n(2 rows)\n\nshop=#'],
  ['psql, under any heading', ' ?column? \n----------\n 1001\n 1002\n(2 rows)'],
  ['psql, in two columns', ' id   | name\n------+-----\n 1001 | Ann\n 1002 | Bob\n(2 rows)'],
  ['mysql', '+------+\n| who  |\n+------+\n| 1001 |\n| 1002 |\n+------+\n2 rows in set (0.00 sec)'],
  ['Markdown', '| User ID | Name |\n|:--|---|\n| 1001 | Ann |\n| 1002 | Bob |'],
  ['a box', '┌──────┐\n│ who  │\n├──────┤\n│ 1001 │\n│ 1002 │\n└──────┘\nTime: 0.5 ms'],
  ['pandas', ',user_id\n0,1001.0\n1,1002.0'],
  ['a list with its count', 'user_id\n1001\n1002\nTotal 2'],
  ['a list with a row of totals', '用户ID\n1001\n1002\n合计'],
  ['two files joined', 'user_id\n1001\nuser_id\n1002\n共2人'],
  ['a table with other ids', 'ID,Order ID,Referrer user ID,User ID,Email\n1,2,3,1001,a@b.c\n2,3,4,1002,d@e.f'],
])('only the ids are read from %s', async ([, file]) => expect(await idsIn(file)).toEqual(['1001', '1002']));

test.for([
  'ID,Customer User ID,Email',
  'ID,工号,Email',
  'Email,Contact ID,Name',
  'Customer ID,WP user ID,Name',
  '会员编号,商城用户ID,姓名',
])('the rival columns of %s are named', async (headings) => {
  const file = `${headings}\n1,1001,x`;
  expect(await idsIn(file)).toMatchObject([{ fault: 'ambiguous_column', candidates: ['A', 'B'] }]);
  expect(await idsIn(file, { column: 'B' })).toEqual(['1001']);
});

test('a title that could be a heading does not make buyers of the row numbers', async () => {
  const file = workbook([['Customers'], ['序号', '工号'], [1, 1001]]);
  expect(await idsIn(file)).toMatchObject([{ fault: 'missing_column', line: 2, candidates: ['B'] }]);
  expect(await idsIn(file, { column: 'B' })).toEqual(['1001']);
});

test.for([
  [42, '"SKU-"0000', 'SKU-0042'],
  [43, '000\\-000', '000-043'],
  [42, '00000_ ', '00042'],
  [42, '000000;@', '000042'],
  [1.1, 2, '1.10'],
  [42, '"VIP"General', 'VIP42'],
  [123456789012345, '@', '123456789012345'],
  [13800138000, '0.00E+00', '13800138000'],
  [1001, '#,##0', '1001'],
])('the number %d in the format %s is the id %s', async ([value, format, id]) =>
  expect(await idsIn(workbook([['id'], [{ value, format }]]))).toEqual([id]),
);

test('hidden rows are counted, and read or skipped only as the caller says', async () => {
  const file = workbook([['Notes'], ['id'], ['a1'], ['b2'], ['c3']], { hiddenLines: [1, 3, 5] });
  expect(await idsIn(file)).toMatchObject([{ fault: 'hidden_rows', message: expect.stringContaining('hides 2') }]);
  expect(await idsIn(file, { hiddenRows: 'skip' })).toEqual(['b2']);
  expect(await idsIn(file, { hiddenRows: 'include' })).toEqual(['a1', 'b2', 'c3']);
});

test("a workbook's text is read in all its forms", async () => {
  const inline = (xml) => [{ attributes: 't="inlineStr"', xml: `<is>${xml}</is>` }];
  const rows = [
    inline('<r><t>a</t></r><r><t>&amp;b</t></r><rPh><t>c</t></rPh>'),
    inline('<t>&#x1F45F;_x0041_</t>'),
    [42],
  ];
  expect(await idsIn(workbook(rows))).toEqual(['a&b', '👟A', '42']);
});

const cell = (attributes, xml) => workbook([['id'], [{ attributes, xml }]]);
const compoundFile = (name) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(1016), Buffer.from(name, 'utf16le')]);
const manyIds = 'buyer-1234\n'.repeat(30_000);

test.for([
  ['rounded_id', 2, 'id\n1.23E+17'],
  ['rounded_id', 2, 'id;name\n1,23457E+17;a'],
  ['rounded_id', 2, cell('', '<v>123456789012346000</v>')],
  ['rounded_id', 2, cell('', '<v>1.2345678901234568E+17</v>')],
  ['date_cell', 2, cell(dateStyle, '<v>46000</v>')],
  ['error_cell', 2, cell('t="e"', '<v>#N/A</v>')],
  ['error_cell', 2, cell('', '<f>B1</f>')],
  ['missing_value', 2, 'id,name\n,Ann'],
  ['bad_text', 2, `id\n${'x'.repeat(129)}`],
  ['extra_cells', 30_001, `${manyIds}a,b`],
  ['bad_quotes', 30_001, `${manyIds}"a\nb`],
  ['line_too_long', 2, `id\n"${manyIds.repeat(4)}`],
  ['missing_value', 3, 'user_id\n1\nNULL\n2'],
  ['missing_value', 2, '1\n\\N\n2'],
  ['missing_value', 2, 'id,name\nNaN,Ann'],
  ['rounded_id', 2, 'id\n9007199254740992.0'],
  ['hidden_sheets', undefined, workbook([])],
  ['not_a_table', undefined, Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['empty_file', undefined, ''],
  ['empty_file', undefined, 'buyerId\n'],
  ['old_excel', undefined, compoundFile('Workbook')],
  ['encrypted_workbook', undefined, compoundFile('EncryptedPackage')],
  ['damaged_workbook', undefined, workbook([['id']]).subarray(0, 500)],
  ['damaged_workbook', undefined, cell('t="s"', '<v>99</v>')],
  ['damaged_workbook', undefined, cell('', `<v>1</v>${'<a>'.repeat(100)}${'</a>'.repeat(100)}`)],
  ['several_sheets', undefined, workbook([['a']], { cover: [['b']] })],
  ['not_a_table', undefined, '<html>\n<table>'],
  ['not_a_table', undefined, Buffer.from(zipSync({ 'ids.csv': Buffer.from('a') }))],
])('%s is found at line %s', async ([fault, line, file]) =>
  expect(await idsIn(file)).toEqual([expect.objectContaining({ fault, line })]),
);

test('a workbook is held to the size that it states, and that to the limit', async () => {
  function stating(bytes) {
    const file = workbook([['id'], ['a']]);
    // The name follows the sizes in an entry of the directory.
    file.writeUInt32LE(bytes, file.lastIndexOf('xl/worksheets/sheet2.xml') - 22);
    return file;
  }
  expect(await idsIn(stating(600 * 2 ** 20))).toBe('too_large');
  expect(await idsIn(stating(10))).toMatchObject([{ fault: 'damaged_workbook' }]);
});

test('whatever is exported is imported unchanged, and no cell of it starts a formula', async () => {
  const pieces = [
    "'",
    '"',
    '=',
    '+',
    '-',
    '@',
    ' ',
    '\u00a0',
    '\u200b',
    '\ufeff',
    '\ufffd',
    ',',
    ';',
    '|',
    '，',
    '.',
    '0',
    '1',
  ];
  const words = ['E+17', 'buyerId', 'total', '#N/A', 'TRUE', 'mar', '```', '---', 'NULL', '(2 rows)', '张', '👟', 'x'];
  const id = fc.string({ unit: fc.constantFrom(...pieces, ...words), minLength: 1, maxLength: 4 });
  for (const seed of [1, 2, 3]) {
    const members = fc.sample(id, { seed, numRuns: 5000 });
    let file = '';
    for await (const { text } of writeCsv([['buyerId', textCell]], [members])) file += text;
    expect(await idsIn(file)).toEqual(members);
    expect(file).not.toMatch(/(\n"?|;"*)[\t ]*[=+\-@]/);
  }
});

test.for(['Email Address,Name', 'Phone number,Name', '電子郵箱,姓名', '用户ID,姓名\n必填，最多 20 位,选填'])(
  'the ids under %j are read',
  async (headings) => expect(await idsIn(`${headings}\n1001,Ann`)).toEqual(['1001']),
);

test.for(['138****1234', '1001、1002', '1001，1002', "'1001'"])(
  '%s is no id, unless an export has marked it',
  async (id) => {
    expect(await idsIn(`用户ID\n${id}`)).toMatchObject([{ line: 2, fault: 'bad_text' }]);
    expect(await idsIn(`buyerId\n${textCell(id)}`)).toEqual([id]);
  },
);
