import fc from 'fast-check';
import { expect, test } from 'vitest';
import { limits } from '../../src/protocol/limits.js';
import { decimalsOf, fromDecimal, toDecimal } from '../../src/protocol/minor-units.js';
import { newSku, title, toBuyerId, webUrl } from '../../src/protocol/values.js';
import { limitReader, readImageUrl } from '../../src/spreadsheets/reading/extras.js';
import { Flaw } from '../../src/spreadsheets/reading/faults.js';
import { headingOf } from '../../src/spreadsheets/reading/headings.js';
import { NumberReaders, type ReadNumber } from '../../src/spreadsheets/reading/number-cells.js';
import { letterOf, placeOf } from '../../src/spreadsheets/reading/rows.js';
import { readBuyerId, readSku, readTitle } from '../../src/spreadsheets/reading/text-cells.js';
import { frame, markAsText, ruler } from '../../src/spreadsheets/text-marks.js';
import { fuzz, fuzzGrowth, near, opaqueIds } from './fuzzing.js';

const readers = Object.fromEntries(['CNY', 'JPY', 'KWD', 'IDR', 'EUR'].map((code) => [code, new NumberReaders(code)]));
const currencies = fc.constantFrom(...Object.keys(readers));
const prices = fc.oneof(fc.nat(100_000), fc.integer({ min: 0, max: limits.price }));
const readAmount = (currency: string, cell: string) => (readers[currency].amounts([]) as ReadNumber)(cell);
const readCount = readers.CNY.counts([], limits.stock) as ReadNumber;
const readLimit = limitReader(readers.CNY);

const asPeopleWrite = fc
  .tuple(prices, currencies, fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'zh'), fc.boolean())
  .map(([price, currency, locale, hasSign]) => {
    const decimals = decimalsOf(currency);
    const options = { minimumFractionDigits: decimals, ...(hasSign && { style: 'currency' as const, currency }) };
    return { price, currency, cell: (price / 10 ** decimals).toLocaleString(locale, options) };
  });

const numbers = fc.constantFrom('9.90', '¥1,299.00', '1.299,5 €', '1 000', '12件', '0.5', "'7", '１２．５元', '100');
const numberPieces = ['万', 'k', '²', '①', '¥', '€', 'E+', '０', '’', '0'.repeat(64), ' '.repeat(64)];
const significant = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/\D/g, '')
    .replace(/^0+|0+$/g, '');

fuzz('an amount comes back from its decimal text', 200, fc.tuple(prices, currencies), ([price, currency]) => {
  expect(fromDecimal(toDecimal(price, currency), currency)).toBe(price);
  expect(readAmount(currency, toDecimal(price, currency))).toBe(price);
});

fuzz('a price as any country writes it is read rightly or refused', 100, asPeopleWrite, ({ price, currency, cell }) => {
  const read = readAmount(currency, cell);
  if (!(read instanceof Flaw)) expect(read).toBe(price);
});

fuzz(
  'a number that is read has the digits of its cell, and no sign or factor is lost',
  1500,
  fc.tuple(near(numbers, numberPieces), currencies),
  ([cell, currency]) => {
    for (const read of [readAmount(currency, cell), readCount(cell), fromDecimal(cell, currency)]) {
      if (typeof read !== 'number') continue;
      expect(cell).not.toMatch(/[-(万k%²①]/);
      // A spreadsheet's own arithmetic leaves noise past the fifteenth digit.
      if (significant(cell).length <= 15 && Number.isSafeInteger(read))
        expect(significant(String(read))).toBe(significant(cell));
    }
  },
);

test.each([`${'0'.repeat(63)}123`, `5${' '.repeat(70)}万`])(
  'no number is read from the start of the long cell %j',
  (cell) => {
    expect([readAmount('CNY', cell), readCount(cell)]).toMatchObject([{ fault: 'bad_amount' }, { fault: 'bad_count' }]);
  },
);

test.each(['99①', '¹99', '10³', '9.9²'])('the footnote or power in %j is no digit', (cell) => {
  for (const read of [readAmount('CNY', cell), readCount(cell), readLimit(cell)]) expect(read).toBeInstanceOf(Flaw);
});

fuzz('an id comes back from the cell that an export makes of it', 1000, opaqueIds, (id) => {
  expect(readBuyerId(markAsText(id))).toBe(id);
  if (newSku.safeParse(id).success) expect(readSku(markAsText(id))).toBe(id);
  expect(readTitle(markAsText(id))).toBe(id);
});

const texts = fc.constantFrom(
  'u1001',
  '="007"',
  "'=1+1",
  '1.38E+10',
  '1001.0',
  '138****0000',
  '//img.example/a.png, //b',
  '限购2件/人',
  'Sale price (元)*',
  '+---+',
  '(3 rows)',
);
const textPieces = ['NULL', '**', '123', '、', 'http://', '─', '```', 'jan', '='];

fuzz('what is read from any cell is what the API would take', 1000, near(texts, textPieces), (cell) => {
  const checks = [
    [readBuyerId(cell), (id) => toBuyerId(id) === id],
    [readSku(cell), (sku) => newSku.safeParse(sku).success],
    [readTitle(cell), (text) => title.nullable().safeParse(text).success],
    [readImageUrl(cell), (url) => webUrl.nullable().safeParse(url).success],
    [readLimit(cell), (limit) => limit === null || (Number.isInteger(limit) && limit >= 1 && limit <= limits.quantity)],
  ] as const;
  for (const [read, fits] of checks) if (!(read instanceof Flaw)) expect(read).toSatisfy(fits);
});

fuzz("a column's letters lead back to it", 200, fc.nat(16_383), (place) => {
  expect(placeOf(`${letterOf(place)}7`)).toBe(place);
});

fuzzGrowth('a cell', 100, fc.oneof(texts, numbers), [...textPieces, '000'], (cell) => {
  for (const read of [readBuyerId, readSku, readTitle, readImageUrl, readLimit, readCount, markAsText]) read(cell);
  return [readAmount('CNY', cell), headingOf(cell), ruler.test(cell), frame.test(cell)];
});
