import { expect } from 'vitest';
import { subscribe, useReceivers } from '../notifications/receivers.js';
import { times } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { watch } from '../support/live-socket.js';
import { test } from './own-database.js';

const startReceiver = useReceivers();

test('many subscriptions and a socket share the reads of the feed', async ({ start, proxy }) => {
  const { server, shop, buyer } = await start(proxy);
  const sale = await shop.create(flashSale());
  const receivers = await times(40, () => startReceiver());
  for (const { url } of receivers) await subscribe(shop, { url }, sale);
  const live = await watch(server, sale, 'alice');
  const untilAllHave = (order) => Promise.all(receivers.map((receiver) => receiver.untilTaken([order])));
  await untilAllHave(await buyer().win(sale));

  const reads = proxy.count('body FROM onrush_event_batches');
  await untilAllHave(await buyer('alice').win(sale));
  await live.hears({ type: 'order' });
  expect(reads()).toBeGreaterThan(0);
  expect(reads()).toBeLessThan(4);
  live.socket.close();
});
