// A failover to a standby that was not synchronous takes the end of the feed away, and its positions are used anew.
import { EventEmitter } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { statement } from '../../dist/database/statement.js';
import { Feed } from '../../dist/ledger/events/feed.js';
import { FailedDeliveries } from '../../dist/notifications/failed-deliveries.js';
import { startWebhookReceiver } from '../chaos/subscribers.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { claimsOf } from '../support/entries.js';
import { openAsOnrush } from '../support/open-database.js';
import { test } from './own-database.js';

test('a subscription gets the events that follow a loss', async ({ start, database }) => {
  const { shop } = await start();
  const webhook = await startWebhookReceiver();
  onTestFinished(webhook.stop);
  const { id } = await bodyOf(shop.post('/v1/subscriptions', webhook.subscription), 201);
  const position = async () => Number((await database.query('SELECT position FROM onrush_subscriptions'))[0].position);
  const sale = await shop.create(flashSale({ stock: 1000 }));
  await shop.winInBulk(sale, claimsOf(500));
  await expect.poll(position).toBe(502);

  await database.query('DELETE FROM onrush_event_batches');
  await database.query('UPDATE onrush_subscriptions SET position = 0');
  await database.query('UPDATE onrush_feed SET last_position = 0');
  // What a worker had not yet saved of the lost events.
  const opened = await openAsOnrush(database);
  onTestFinished(() => opened.close());
  await new FailedDeliveries(opened).save(id, { position: 502, failed: [], failedAgain: [], deliveredIds: [] });
  expect(await position()).toBe(0);

  // Too few to reach the old position in the time that the poll has.
  await expect
    .poll(async () => {
      await shop.win(sale, { buyerId: `later-${performance.now()}` });
      return webhook.arrived.some(({ data }) => data.buyerId?.startsWith('later-'));
    })
    .toBe(true);
});

test('a process forgets the events that it had read before a loss', async ({ start, database }) => {
  const { shop } = await start();
  await shop.winInBulk(await shop.create(flashSale()), claimsOf(5));
  const opened = await openAsOnrush(database);
  onTestFinished(() => opened.close());
  const feed = new Feed(opened, new EventEmitter(), undefined);
  const end = await feed.end();
  expect((await feed.stretches.after(0)).events).toHaveLength(end);

  await opened.write('write', ({ commit }) =>
    commit(
      ['DELETE FROM onrush_event_batches', 'UPDATE onrush_feed SET last_position = 0'].map((sql) => statement(sql)),
    ),
  );
  expect(await feed.end()).toBe(0);
  expect((await feed.stretches.after(0)).events).toEqual([]);
});
