import { expect, onTestFinished, test } from 'vitest';
import { plainAttempt } from './command.js';
import { startForCampaign } from './system/one-campaign.js';

test('the audit takes nobody for passed whose unit is kept until the next wave', async () => {
  const campaignId = 'sale';
  const { database, system, send } = await startForCampaign(campaignId, 1000);
  onTestFinished(() => database.close());
  const waves = [0, 60_000].map((startsAt) => ({ startsAt, endsAt: startsAt + 10_000 }));
  const request = {
    ...{ id: campaignId, kind: 'flash_sale', title: 'Sale', currency: 'CNY', startsAt: 0, endsAt: 70_000 },
    ...{ items: [{ sku: 'a', price: 100, stock: 0 }], waitingList: true, waves },
  };
  await send({ type: 'create', request, key: null });
  await send({ type: 'enter', attempt: plainAttempt('ann') });

  // The line stands still at once. A process may take a moment to hear of the switch.
  await system.settings.edit({ claimsEnabled: false });
  await send({ type: 'changeStock', sku: 'a', delta: 3, key: null });
  database.moveClock(2000);
  expect(await send({ type: 'enter', attempt: plainAttempt('bob') })).toMatchObject({
    entry: { state: 'won' },
  });
  expect(await send({ type: 'claim', attempt: plainAttempt('cat') })).toMatchObject({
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
