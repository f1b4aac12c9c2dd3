import { expect, test } from 'vitest';
import { idFloor } from '../../src/database/sortable-ids.js';
import { flashSale, scheduled } from '../support/campaigns.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, database } = useOnrush();

test('a span of time finds its events among far older and newer ones, also those a little out of order', async () => {
  const start = Date.now() - 86_400_000;
  const seconds = [0, 1000, 2001, 1999, 2000, 3000, 2999, 4000];
  for (const second of seconds) await shop.create(flashSale({ id: `at-${second}`, ...scheduled() }));
  await shop.read('/v1/events');
  for (const [place, second] of seconds.entries()) {
    const time = start + second * 1000;
    await database.query(
      `UPDATE onrush_event_batches SET id = '${idFloor(time)}x', created_at = ${time} WHERE last_position = ${place + 1}`,
    );
  }

  const at = (second: number) => new Date(start + second * 1000).toISOString();
  const read = async (query: object) => {
    const { data, next } = await shop.read('/v1/events', query);
    return [data.map((event) => event.data.id).join(' '), next];
  };
  expect(await read({ from: at(2000), to: at(3000) })).toEqual(['at-2001 at-2000 at-2999', '8']);
  expect(await read({ from: at(2000), limit: 1 })).toEqual(['at-2001', '3']);
  expect(await read({ from: at(2000), after: 3, limit: 2 })).toEqual(['at-2000 at-3000', '6']);
  expect(await read({ to: at(1) })).toEqual(['at-0', '8']);
  expect(await read({ from: at(9000) })).toEqual(['', '8']);
});
