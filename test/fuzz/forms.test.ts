import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { limits } from '../../src/protocol/limits.js';
import { toDecimal } from '../../src/protocol/minor-units.js';
import { fuzz, fuzzGrowth, near, noise } from './fuzzing.js';

// The console reads its time zone from the browser's storage as it loads.
vi.stubGlobal('localStorage', { getItem: () => null });
const { ifReadable, inMinutes } = await import('../../web/console/ui/reader.js');

const typedAs = (type: string, field: string, currency = 'CNY') =>
  ifReadable({ field, currency }, (read) => read[type]('field'));

const currencies = fc.constantFrom('CNY', 'JPY', 'KWD');
const figures = fc.constantFrom('9.90', '100', '-3', '１２。５', ' 0.25 ');
const pieces = ['²', '①', '万', '。', '０', '9'.repeat(64)];

fuzz(
  'an amount and a duration come back from the fields that show them',
  300,
  fc.tuple(fc.integer({ min: 0, max: limits.price }), currencies, fc.integer({ min: 1, max: limits.durationSeconds })),
  ([amount, currency, seconds]) => {
    expect(typedAs('money', toDecimal(amount, currency), currency)).toBe(amount);
    expect(typedAs('minutes', inMinutes(seconds))).toBe(seconds);
  },
);

fuzz('a figure that is read is the one that was typed', 2000, near(figures, pieces), (text) => {
  const plain = text.replace(/[０-９]/g, (digit) => String('０１２３４５６７８９'.indexOf(digit))).replace('。', '.');
  for (const [type, scale] of Object.entries({ integer: 1, number: 1, money: 100, minutes: 60 })) {
    const read = typedAs(type, text);
    if (read === undefined) continue;
    expect(Number.isFinite(read)).toBe(true);
    expect(Math.abs(read - Number(plain) * scale)).toBeLessThanOrEqual(type === 'minutes' ? 0.5 : 0.001);
  }
});

const entries = fc.array(noise().filter((entry) => /^[^,，;\t\n]+$/.test(entry) && entry === entry.trim()));

fuzz(
  'a list comes back whatever separates it',
  100,
  fc.tuple(entries, fc.constantFrom(',', '，', '、', '; ', '；', '\t', '\r\n', ',\n\n')),
  ([list, separator]) => expect(typedAs('list', list.join(separator))).toEqual(list),
);

fuzzGrowth('a field', 30, figures, pieces, (text) =>
  ['integer', 'number', 'money', 'list'].map((type) => typedAs(type, text)),
);
