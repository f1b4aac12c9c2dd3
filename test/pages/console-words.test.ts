import { expect, test } from 'vitest';
import { z } from 'zod';
import { fieldFaults } from '../../web/console/words/field-faults.js';
import { erasureObstacles, obstacles } from '../../web/console/words/obstacles.js';
import { type Phrases, translate } from '../../web/console/words/phrases.js';
import { serverWords } from './server-words.js';

/** About fields that the console has no box for, or fills in by itself. */
const ofNoForm = [
  'applies only to a claim that opens a team',
  'has a number too large to be kept exactly; send it as a string',
  'is a setting of webhooks alone',
  'is needed for a partial refund, so that a retry cannot make two',
  'is needed for the first owner',
  'is not a known field',
  'is not a setting of a 1',
  'is not the name that this link is for',
  'is used by another wave',
  'must be 1 at most in an entry',
  'must be 1, as each buyer gets one share',
  'must be an ISO 8601 time with an offset, such as 2027-06-18T20:00:00+08:00',
  "must be an order's id",
  'must be at most 1 bytes as JSON',
  'must be the `next` of an earlier answer',
  'must be true or false',
  'must have 1 names at most',
  'must not nest deeper than 1 levels',
  'or an Idempotency-Key is needed, so that a retry cannot fund two',
];

/** What zod says by itself of a value out of bounds. */
const ofBounds = [
  z.array(z.int()).max(0).safeParse([1]),
  z.array(z.int()).min(1).safeParse([]),
  z.string().max(1).safeParse('ab'),
  z.int().max(1).safeParse(2),
  z.int().min(1).safeParse(0),
].map(({ error }) => error.issues[0].message);

const textsOf = (words: typeof serverWords) => [...new Set(words.map(({ text }) => text))].sort();
const unknownTo = (phrases: Phrases, texts: string[]) => texts.filter((text) => !translate(phrases, text));

test('whatever the server may say of a field of a form is put in both languages', () => {
  const said = [...textsOf(serverWords.filter(({ isOfField }) => isOfField)), ...ofBounds];
  expect(unknownTo(fieldFaults, said)).toEqual(ofNoForm);
});

test('so is whatever may stand in the way of a deletion or an erasure', () => {
  const said = textsOf(serverWords.filter(({ isObstacle }) => isObstacle));
  expect(said).toContain('an order is still held');
  expect(unknownTo([...obstacles, ...erasureObstacles], said)).toEqual([]);
});

test('no translation waits for words that the server does not say', () => {
  const said = [...textsOf(serverWords), ...ofBounds];
  const patterns = [...fieldFaults, ...obstacles, ...erasureObstacles].map(([pattern]) => pattern);
  expect(patterns.filter((pattern) => !said.some((text) => pattern.test(text)))).toEqual([]);
});
