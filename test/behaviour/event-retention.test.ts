import { expect, test } from 'vitest';
import { orderIdsIn, subscribe, useReceivers } from '../notifications/receivers.js';
import { flashSale } from '../support/campaigns.js';
import { idsOf } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, database } = useOnrush();
const startReceiver = useReceivers();

const age = (days: number) =>
  database.query(`UPDATE onrush_event_batches SET created_at = created_at - ${days * 86_400_000}`);
const feed = (query = {}) => shop.read('/v1/events', query);
const untilExpired = (after) =>
  eventually(() => shop.get('/v1/events', { after }), { status: 410, outcome: 'cursor_expired' });

test('events go after 30 days, but not before a subscription has had them, and an older cursor is refused', async () => {
  const campaign = await shop.create(flashSale());
  const { next: beforeNeeded } = await feed();
  const receiver = await startReceiver();
  const subscription = await subscribe(shop, { url: receiver.url, paused: true }, campaign);
  const needed = await subscription.hold(2);
  const { next: beforeYounger } = await feed();
  await age(2);
  const younger = await subscription.hold(2);
  await age(29);

  await untilExpired(0);
  expect(orderIdsIn((await feed({ after: beforeNeeded })).data)).toEqual(idsOf([...needed, ...younger]));

  await subscription.edit({ paused: false });
  await receiver.untilTaken([...needed, ...younger]);
  await untilExpired(beforeNeeded);
  expect(orderIdsIn((await feed({ after: beforeYounger })).data)).toEqual(idsOf(younger));
  expect(orderIdsIn((await feed()).data)).toEqual(idsOf(younger));
});
