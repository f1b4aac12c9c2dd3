import { expect, onTestFinished, test } from 'vitest';
import { readLine } from '../../src/kinds/sale/entries/entry-queries.js';
import type { EntryView } from '../../src/protocol/entries.js';
import { hashOfEntries, rankEntries } from '../support/draw-recipe.js';
import { type Command, plainAttempt } from './command.js';
import { startForCampaign } from './system/one-campaign.js';

test('a draw of more entries than one read takes is made by the recipe', { timeout: 180_000 }, async () => {
  const campaignId = 'draw';
  const { database, system } = await startForCampaign(campaignId, 1000);
  onTestFinished(() => database.close());
  const request = {
    ...{ id: campaignId, kind: 'draw' as const, title: 'Draw', currency: 'CNY' },
    ...{ startsAt: 0, drawAt: 2000, endsAt: 60_000 },
    items: [{ sku: 'a', price: 100, stock: 5 }],
  };
  expect(await system.send([{ type: 'create', campaignId, request, key: null }])).toMatchObject([
    { answer: { replayed: false } },
  ]);

  const enter = (buyerId: string): Command => ({ type: 'enter', campaignId, attempt: plainAttempt(buyerId) });
  const ids: string[] = [];
  while (ids.length < 10_500) {
    const calls = await system.send(Array.from({ length: 500 }, (_, place) => enter(`${ids.length + place}`)));
    ids.push(...calls.map(({ answer }) => (answer as { entry: EntryView }).entry.id));
  }
  database.moveClock(2000);
  await system.sweep();
  await system.makeDraw(campaignId);

  const { seed, ...draw } = await system.readDraw(campaignId);
  expect(draw).toMatchObject({ state: 'drawn', entries: ids.length, entriesHash: hashOfEntries(ids) });
  const { data } = await readLine(database, { campaignId, sku: 'a', limit: ids.length });
  expect(data.map(({ id }) => id)).toEqual(rankEntries(ids, seed, ''));
});
