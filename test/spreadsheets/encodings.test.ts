import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { idsIn } from './reading.js';

const users = (count) => Array.from({ length: count }, (_, place) => `user${place}`);

test.for([
  ['gbk', '张'],
  ['gbk', 'vip张三'],
  ['gbk', 'vip玥'],
  ['gbk', 'T恤'],
  ['windows-1252', 'José'],
  ['utf-16le', '张'],
  ['utf-16be', '张'],
])('the only id in %s that is not ASCII may be %s', async ([encoding, id]) =>
  expect(await idsIn(iconv.encode(`id\n001\n${id}\n`, encoding))).toEqual(['001', id]),
);

test.for([50, 50_000])('a heading in GBK is read above %i ids that look like English', async (count) =>
  expect(await idsIn(iconv.encode(`用户ID\n${users(count).join('\n')}`, 'gbk'))).toEqual(users(count)),
);

test('valid UTF-8 is read as UTF-8, even if it starts like a picture or a program', async () => {
  const letters = fc.string({ unit: fc.constantFrom(...'aéü张三Иか👟'), minLength: 1, maxLength: 3 });
  const ids = fc.tuple(fc.constantFrom('BM1', 'MZ1', 'ID3', '1'), letters).map((parts) => parts.join(''));
  for (const id of fc.sample(ids, { seed: 1, numRuns: 50 })) expect(await idsIn(id)).toEqual([id]);
});

test.for([262_142, 262_143, 300_000])('UTF-8 may have its first Chinese character at byte %i', async (place) => {
  const ascii = 'buyer-1234\n'.repeat(30_000).slice(0, place);
  expect((await idsIn(`${ascii}张三`)).at(-1)).toMatch(/张三$/);
});

test('GBK that starts too late to be noticed is refused by line, and read if it is named', async () => {
  const file = iconv.encode(`${'buyer-1234\n'.repeat(30_000)}张三`, 'gbk');
  expect(await idsIn(file)).toMatchObject([{ fault: 'bad_encoding', line: 30_001 }]);
  expect((await idsIn(file, { encoding: 'gbk' })).at(-1)).toBe('张三');
});

test.for([
  ['windows-1252', 'Müller'],
  ['big5', '陳小明'],
  ['shift_jis', 'さくら'],
  ['windows-1251', 'Иван'],
])('a file in %s is read if that is named', async ([encoding, id]) =>
  expect(await idsIn(iconv.encode(`id\n${id}`, encoding), { encoding })).toEqual([id]),
);

test.for(['id\na\0b\nc', 'id\n张\0三\nc', 'id\n\0\0\0\0'])('a NUL is named as the fault of %j', async (file) =>
  expect(await idsIn(file)).toMatchObject([{ line: 2, fault: 'bad_text', message: expect.stringContaining('NUL') }]),
);
