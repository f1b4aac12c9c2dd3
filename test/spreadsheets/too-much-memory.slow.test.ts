import { expect, test } from 'vitest';
import { outcomeOf } from '../support/client.js';
import { useOnrush } from '../support/running-onrush.js';
import { workbook } from '../support/workbook.js';

const { shop } = useOnrush();

test('a workbook that takes too much memory is refused, and the next file is read', async () => {
  const formats = Array.from({ length: 10_000 }, (_, place) => [
    { value: place, format: `${'0'.repeat(15_000)}${place}` },
  ]);
  const upload = (file) => shop.post('/v1/audiences/a/import', file, { 'content-type': 'application/octet-stream' });
  expect(await upload(workbook([['buyerId'], ...formats]))).toMatchObject({
    body: { code: 'too_large', detail: expect.stringContaining('memory') },
  });
  expect(await outcomeOf(upload(workbook([['buyerId'], ['ann']])))).toBe(200);
});
