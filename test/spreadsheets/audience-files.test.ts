import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { textCell, writeCsv } from '../../src/spreadsheets/write-csv.js';
import { dateStyle, fiveDigitStyle, workbook } from '../support/workbook.js';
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
  [
    'a workbook',
    workbook([[{ attributes: fiveDigitStyle, xml: '<v>123</v>' }], [], ...ids.slice(1).map((id) => [id])]),
  ],
  ['the sheet after a cover', workbook([['会员编号'], ...ids.map((id) => [id])], [['Exported by Ann']])],
])('ids are read from %s', async ([, file]) => expect(await idsIn(file)).toEqual(ids));

test.for([[['ann', 'user', 'bob']], [['张三', '001', '002']], [['用户1', '用户2']], [['a', 'total']]])(
  'no id of the bare list %j is taken for a heading',
  async ([bare]) => expect(await idsIn(bare.join('\n'))).toEqual(bare),
);

test('a column is chosen by its heading or its letter, and never guessed', async () => {
  const file = 'card,note\n001,a\n002,b';
  expect(await idsIn(file)).toMatchObject([{ fault: 'missing_column' }]);
  expect(await idsIn(file, 'Card')).toEqual(['001', '002']);
  expect(await idsIn('a,001\nb,002', 'B')).toEqual(['001', '002']);
  expect(await idsIn('user id,member id\n1,2')).toMatchObject([{ fault: 'ambiguous_column' }]);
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
  ['bad_encoding', 30_002, Buffer.concat([Buffer.from(`张三\n${manyIds}`), iconv.encode('李四', 'gbk')])],
  ['bad_encoding', 30_001, iconv.encode(`${manyIds}张三`, 'gbk')],
  ['bad_encoding', undefined, iconv.encode(manyIds.replaceAll('buyer', 'T恤').slice(0, 500), 'gbk')],
  ['bad_encoding', undefined, iconv.encode('buyerId\nvip玥\nu2\n', 'gbk')],
  ['bad_encoding', undefined, iconv.encode('id\nGröße', 'windows-1252')],
  ['bad_encoding', undefined, iconv.encode('id\nMüller', 'windows-1252')],
  ['bad_encoding', undefined, iconv.encode(`Größe\n${manyIds}`, 'windows-1252')],
  ['not_a_table', undefined, Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['empty_file', undefined, ''],
  ['empty_file', undefined, 'buyerId\n'],
  ['old_excel', undefined, compoundFile('Workbook')],
  ['encrypted_workbook', undefined, compoundFile('EncryptedPackage')],
  ['damaged_workbook', undefined, workbook([['id']]).subarray(0, 500)],
  ['damaged_workbook', undefined, cell('t="s"', '<v>99</v>')],
  ['several_sheets', undefined, workbook([['a']], [['b']])],
  ['not_a_table', undefined, '<html>\n<table>'],
  ['not_a_table', undefined, Buffer.from(zipSync({ 'ids.csv': Buffer.from('a') }))],
])('%s is found at line %s', async ([fault, line, file]) =>
  expect(await idsIn(file)).toEqual([expect.objectContaining({ fault, line })]),
);

test('text far into a file of ASCII is still UTF-8', async () => {
  expect((await idsIn(`${manyIds}张三`)).slice(29_999)).toEqual(['buyer-1234', '张三']);
});

test.for([50, 50_000])('a heading in GBK is read above %i ids that look like English', async (count) => {
  const users = Array.from({ length: count }, (_, place) => `user${place}`);
  expect(await idsIn(iconv.encode(`用户ID\n${users.join('\n')}`, 'gbk'))).toEqual(users);
});

test.for([
  ['gbk', '张'],
  ['gbk', 'vip张'],
  ['gbk', 'vip张三'],
  ['windows-1252', 'José'],
  ['utf-8', 'josé'],
  ['utf-8', 'Иван'],
  ['utf-8', '张'],
])('the only id in %s that is not ASCII may be %s', async ([encoding, id]) =>
  expect(await idsIn(iconv.encode(`id\n001\n${id}\n`, encoding))).toEqual(['001', id]),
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
  const words = ['E+17', 'buyerId', 'total', '#N/A', 'TRUE', 'mar', '```', '张', '👟', 'x'];
  const id = fc.string({ unit: fc.constantFrom(...pieces, ...words), minLength: 1, maxLength: 4 });
  for (const seed of [1, 2, 3]) {
    const members = fc.sample(id, { seed, numRuns: 5000 });
    let file = '';
    for await (const { text } of writeCsv([['buyerId', textCell]], [members])) file += text;
    expect(await idsIn(file)).toEqual(members);
    expect(file).not.toMatch(/(\n"?|;"*)[\t ]*[=+\-@]/);
  }
});
