import { expect } from 'vitest';
import { test } from '../faults/own-database.js';
import { flashSale } from '../support/campaigns.js';
import { tally, times } from './crowd.js';

test('processes that start at once on an empty database set it up once, and all sell', async ({ start, database }) => {
  const processes = await times(3, () => start());
  const sale = await processes[0].shop.create(flashSale());
  expect(tally(await times(3, (place) => processes[place].buyer().claim(sale)))).toEqual({ 201: 3 });
  for (const table of ['onrush_feed', 'onrush_settings']) {
    expect(await database.query(`SELECT id FROM ${table}`)).toHaveLength(1);
  }
});
