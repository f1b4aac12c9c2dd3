import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readBuyerList } from '../../src/http/requests/buyer-list-body.js';

/** Storing so many ids would take the server far longer than reading them does. */
async function countRead(last: string): Promise<number> {
  const parts = [
    Buffer.from('{"buyerIds":['),
    ...Array(999).fill(Buffer.from('"a",'.repeat(5000))),
    Buffer.from(`${'"a",'.repeat(4999)}${last}]}`),
  ];
  let count = 0;
  for await (const ids of readBuyerList(Readable.from(parts))) count += ids.length;
  return count;
}

test('a list has 5,000,000 ids at most', async () => {
  expect(await countRead('"a"')).toBe(5_000_000);
  await expect(countRead('"a","b"')).rejects.toMatchObject({ refusal: { code: 'too_large' } });
});
