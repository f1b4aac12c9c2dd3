import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../src/database/migrate.js';
import { Random } from '../support/random.js';
import type { Command } from './command.js';
import { SimulatedDatabase } from './system/simulated-database.js';
import { System } from './system/system.js';

test('the audit takes nobody for passed whose unit is kept until the next wave', async () => {
  const database = new SimulatedDatabase(1000);
  onTestFinished(() => database.close());
  await migrate(database);
  const system = new System(database, new Random(1), () => {});
  const campaignId = 'sale';
  const send = async (command: object) => (await system.send([{ campaignId, ...command } as Command]))[0]?.answer;
  const facts = { key: null, byShop: true, hasPass: true, claimsEnabled: true, inRollout: true, request: {} };
  const waves = [0, 60_000].map((startsAt) => ({ startsAt, endsAt: startsAt + 10_000 }));
  const request = {
    ...{ id: campaignId, kind: 'flash_sale', title: 'Sale', currency: 'CNY', startsAt: 0, endsAt: 70_000 },
    ...{ items: [{ sku: 'a', price: 100, stock: 0 }], waitingList: true, waves },
  };
  await send({ type: 'create', request, key: null });
  await send({ type: 'enter', attempt: { ...facts, buyerId: 'ann' } });

  // The line stands still at once. A process may take a moment to hear of the switch.
  await system.settings.edit({ claimsEnabled: false });
  await send({ type: 'changeStock', sku: 'a', delta: 3, key: null });
  database.moveClock(2000);
  expect(await send({ type: 'enter', attempt: { ...facts, buyerId: 'bob' } })).toMatchObject({
    entry: { state: 'won' },
  });
  expect(await send({ type: 'claim', attempt: { ...facts, buyerId: 'cat' } })).toMatchObject({
    order: { state: 'held' },
  });
  database.moveClock(20_000);
  await system.settings.edit({ claimsEnabled: true });
  await system.sweep();
  expect(await system.anyLedger.audit()).toMatchObject({ problems: [] });

  database.moveClock(60_000);
  await system.sweep();
  expect(system.wins.size).toBe(2);
});
