import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { checkDraw } from '../../src/app/commands/check-draw.js';
import { hexOf, Sha256 } from '../../src/client/draw/sha256.js';
import { verifyDraw } from '../../src/client/draw/verify-draw.js';
import type { Calls } from '../../src/client/operations.js';
import { hashOfEntries, rankEntries, sha256 } from '../support/draw-recipe.js';
import { damagedJson, expectPlainWords, fuzz, near, noise } from './fuzzing.js';

const texts = fc.oneof(noise(), fc.string({ unit: 'binary', maxLength: 200, size: 'max' }));

fuzz(
  "the client's SHA-256 is Node's, however the text is divided",
  300,
  fc.tuple(fc.array(texts, { maxLength: 3 }), texts),
  ([parts, end]) => {
    const hash = new Sha256();
    for (const part of parts) hash.add(part);
    expect(hexOf(hash.digest(end))).toBe(sha256([...parts, end].map((part) => part.toWellFormed()).join('')));
  },
);

/** All that a server shows of a draw. */
function shownOf(ids: string[], seed: string) {
  const hashes = { seedHash: sha256(seed), entriesHash: hashOfEntries(ids) };
  const ranking = rankEntries(ids, seed, '42').map((id, at) => ({ id, rank: at + 1, state: at ? 'waiting' : 'won' }));
  return {
    draw: {
      state: 'drawn',
      entries: ids.length,
      skus: ['a'],
      seed,
      publicSource: 'lottery',
      publicValue: '42',
      ...hashes,
    },
    ids: { data: ids.toSorted(), next: null },
    ranking: { data: ranking, next: null },
  };
}

/** The pages are the same whatever the cursor, as a broken cache would give them. */
async function verdictOn(shown, nextOf?: (call: number) => string): Promise<string> {
  let asked = 0;
  const answer = (name: string) => async () => {
    expect(++asked, 'The check does not end').toBeLessThan(100);
    const data = shown?.[name] ?? null;
    return {
      ok: true,
      data: nextOf && data.next === undefined && name !== 'draw' ? { ...data, next: nextOf(asked) } : data,
    };
  };
  const calls = { getDraw: answer('draw'), listDrawEntries: answer('ids'), listDrawRanking: answer('ranking') };
  const checked = await verifyDraw(calls as unknown as Calls, 'draw');
  return checked.ok ? checked.data.verdict : checked.code;
}

fuzz(
  'an honest draw passes',
  30,
  fc.tuple(fc.uniqueArray(fc.stringMatching(/^[\da-z]{1,24}$/)), noise()),
  async ([ids, seed]) => {
    expect(await verdictOn(shownOf(ids, seed))).toBe('passed');
  },
);

const honest = shownOf(['a1', 'b2', 'c3'], 'seed');

/** What the verdict vouches for. */
const proofIn = ({ draw: { seed, publicValue, seedHash, entriesHash, entries }, ids, ranking }) => [
  seed,
  publicValue,
  seedHash,
  entriesHash,
  entries,
  ids.data,
  ranking.data.map(({ id, rank }) => [id, rank]),
];

fuzz(
  'a draw that is shown with any damage gets a verdict, and passes only with its proof whole',
  300,
  damagedJson(honest),
  async (shown) => {
    if ((await verdictOn(shown)) !== 'passed') return;
    // Another public value may give three entries the same order.
    expect(proofIn(shown as typeof honest).toSpliced(1, 1)).toEqual(proofIn(honest).toSpliced(1, 1));
  },
);

test.each(['ids', 'ranking'])('empty pages of %s that never end fail the check', async (list) => {
  expect(await verdictOn({ ...honest, [list]: { data: [] } }, String)).toBe('failed');
});

const addresses = fc.constantFrom('http://127.0.0.1:7800/buy/shoes', 'https://127.0.0.1/shop/v1/campaigns/shoes/draw/');

fuzz(
  "a link's token is in no URL and no message, whatever is wrong with the link",
  300,
  near(addresses),
  async (address) => {
    const notFound = { code: 'not_found', status: 404, detail: 'There is no such campaign.' };
    const headers = { 'content-type': 'application/problem+json' };
    using fetched = vi
      .spyOn(globalThis, 'fetch')
      .mockImplementation(async () => Response.json(notFound, { status: 404, headers }));
    const { message } = await checkDraw(`${address}#lang=en&token=ey.secret.x`, {}).then(
      () => expect.fail(),
      (error) => error,
    );
    expectPlainWords(message);
    expect(message).toMatch(/must be like|Invalid URL|could not be read/);
    expect([message, ...fetched.mock.calls.map(([url]) => url)].join()).not.toContain('secret');
  },
);
