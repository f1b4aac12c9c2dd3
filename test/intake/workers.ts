import { readFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { intakeQueue } from '../../dist/admission/queued/intake-worker.js';
import { claimsIn, toMessage } from '../../dist/admission/queued/message.js';
import { storedOrders } from '../faults/own-database.js';
import { times } from '../races/crowd.js';
import { inSeconds } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { buyerIds, idsOf } from '../support/entries.js';
import { EventFeed } from '../support/event-feed.js';
import { eventually, until } from '../support/eventually.js';
import { apiKey } from '../support/servers/onrush.js';
import { backdate, oldTicket, secretsOf } from '../support/signed-tickets.js';
import { usualTimeouts } from '../support/timeouts.js';
import { claimInOutage, decided, endOf, queuedSale, ticketOf, untilTicket } from './claims.js';
import { messageOf, testOn } from './deployment.js';

/** Publishing twice changes nothing, so a stalled server is asked again. */
const publish = (queue, body) => until(() => queue.publish(body));

/** As that version wrote it. Its tickets are dated 2100, so that they do not lapse. */
const releasedMessage = readFileSync(new URL('./message-of-0.1.0.txt', import.meta.url), 'utf8');

/** What holds for the workers, whichever server has the queue. */
export function describeWorkers(servers) {
  const test = testOn(servers);

  // One at a time, as a ticket must outlive the start of its worker.
  describe('a worker', { timeout: 120_000 }, () => {
    test('decides what an api process queued, as things stand by then', async ({ start, database, openQueue }) => {
      const { shop, buyer } = await start('api');
      const [open, over, paused, short] = await times(4, () => queuedSale(shop, { stock: 1 }));
      const tickets = await Promise.all([open, over, paused, short].map((sale) => ticketOf(buyer().claim(sale))));
      await bodyOf(shop.edit(over, { endsAt: inSeconds(0.001) }));
      await bodyOf(shop.edit(paused, { paused: true }));
      await shop.winInBulk(short, [{ buyerId: 'ahead' }]);
      const late = await oldTicket(database, open, 'late', 61);
      await publish(await openQueue(), messageOf([late]));
      for (const ticket of tickets) expect(await shop.order(ticket)).toEqual(ticket);

      const { server } = await start('worker');
      const ends = await Promise.all(tickets.map((ticket) => decided(shop, ticket)));
      expect(ends.map(endOf)).toEqual(['held', 'ended', 'paused', 'sold_out']);
      // A list, as a read of the ticket would write the refusal by itself.
      await eventually(() => shop.list('/v1/orders', { buyerId: 'late' }), [{ id: late.id, code: 'busy' }]);

      const statusAt = async (path) =>
        (await fetch(server.url + path, { headers: { authorization: `Bearer ${apiKey}` } })).status;
      const paths = ['/healthz', '/readyz', '/metrics', '/v1/campaigns', '/v1/storefront'];
      expect(await Promise.all(paths.map(statusAt))).toEqual([200, 200, 200, 404, 404]);
    });

    test('returns no stock for a cancelled ticket that would have lost', async ({ start }) => {
      const { shop, buyer } = await start('api');
      const sale = await queuedSale(shop, { stock: 1 });
      const ticket = await ticketOf(buyer('alice').claim(sale));
      await shop.winInBulk(sale, [{ buyerId: 'ahead' }]);
      const cancelled = await bodyOf(buyer('alice').cancel(ticket));
      const behind = await ticketOf(buyer().claim(await queuedSale(shop)));
      await start('worker');
      await decided(shop, behind);
      expect(await buyer('alice').order(ticket)).toEqual(cancelled);
      expect(await shop.stock(sale)).toEqual({ available: 0, held: 1, sold: 0 });
      expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
    });

    test('is waited for by a retry that the ledger would refuse by now', async ({ start }) => {
      const { shop, buyer } = await start('api');
      const [sale, key] = [await queuedSale(shop), withKey()];
      const ticket = await ticketOf(buyer('alice').claim(sale, {}, key));
      await bodyOf(shop.edit(sale, { paused: true }));
      await eventually(() => buyer().claim(sale), { outcome: 'paused' });
      expect(await bodyOf(buyer('alice').claim(sale, {}, key))).toEqual(ticket);
      expect(await outcomeOf(buyer('alice').claim(sale, { channel: 'web' }, key))).toBe('key_reused');
      expect(await outcomeOf(buyer('alice').claim(sale))).toBe('busy');
      await bodyOf(shop.edit(sale, { paused: false }));
      await start('worker');
      await decided(shop, ticket);
      expect(await buyer('alice').claim(sale, {}, key)).toMatchObject({ status: 200, body: { state: 'held' } });
    });

    test('spends none of a capped pace on tickets that have lapsed', async ({ start, database, openQueue }) => {
      const { shop } = await start('api');
      const sale = await queuedSale(shop);
      await bodyOf(shop.patch('/v1/settings', { intakePerSecond: 1 }));
      const [, queue, { sign }] = await Promise.all([start('worker'), openQueue(), secretsOf(database)]);
      await backdate(database, sale);
      const fresh = sign(sale, 'fresh');
      await publish(queue, messageOf([...buyerIds(70).map((buyerId) => sign(sale, buyerId, 61)), fresh]));
      expect(await decided(shop, fresh)).toMatchObject({ state: 'held' });
    });

    test('killed half-way through a message leaves no second order', async ({ start, database, openQueue }) => {
      const { shop } = await start('api');
      const sale = await queuedSale(shop, { stock: 100, perBuyerLimit: null });
      await bodyOf(shop.patch('/v1/settings', { intakePerSecond: 1 }));
      const [worker, queue, { sign }] = await Promise.all([start('worker'), openQueue(), secretsOf(database)]);
      const tickets = buyerIds(30).map((buyerId) => sign(sale, buyerId));
      await publish(queue, messageOf(tickets));
      await decided(shop, tickets[0]);
      await worker.server.kill();
      expect((await storedOrders(shop, sale)).length).toBeLessThan(30);

      await bodyOf(shop.patch('/v1/settings', { intakePerSecond: null }));
      await start('worker');
      await decided(shop, tickets.at(-1));
      expect(idsOf(await storedOrders(shop, sale))).toEqual(idsOf(tickets));
      expect(await shop.stock(sale)).toEqual({ available: 70, held: 30, sold: 0 });
      expect(await new EventFeed(shop).typesOf(sale)).toEqual([
        'campaign.created',
        'campaign.started',
        ...tickets.map(() => 'order.held'),
      ]);
    });

    test.for([
      ['0.1.0', releasedMessage],
      ['this version', toMessage(claimsIn(releasedMessage))],
    ])('reads every field of a message of %s', async ([, message], { start, openQueue }) => {
      const { shop, buyer } = await start();
      const open = await queuedSale(shop, { id: 'open', perBuyerLimit: null });
      await queuedSale(shop, { id: 'shop-only', shopOnly: true });
      await queuedSale(shop, { id: 'by-pass', protection: { pass: true } });
      await publish(await openQueue(), message);

      const ids = JSON.parse(releasedMessage).map(([id]) => id);
      const orders = await until(() => Promise.all(ids.map((id) => shop.order({ id }))));
      expect(orders.map(endOf)).toEqual(['held', 'not_eligible', 'held', 'forbidden', 'held', 'pass_required']);
      const request = { sku: '42', quantity: 2, channel: 'app', metadata: { cart: 7 } };
      expect(orders[0]).toMatchObject({ ...request, buyerId: '爱丽丝', createdAt: '2100-01-01T00:00:00.000Z' });
      expect(await bodyOf(buyer('爱丽丝').claim(open, request, withKey('cart-1')))).toMatchObject({ id: ids[0] });
    });

    test('says why it cannot read a later version, and keeps the message', async ({ start, database, openQueue }) => {
      const { shop } = await start('api');
      const [worker, queue, { sign }] = await Promise.all([
        start('worker'),
        openQueue(intakeQueue),
        secretsOf(database),
      ]);
      const ticket = sign(await queuedSale(shop), 'alice');
      const message = JSON.stringify({ ...JSON.parse(messageOf([ticket])), version: 99 });
      await publish(queue, message);
      await until(() => expect(worker.server.output()).toContain('The message has version 99'));
      await worker.server.terminate();
      expect(await shop.order(ticket)).toMatchObject({ state: 'queued' });
      const delivered = new Promise((resolve) => queue.consume({ prefetch: 1, handle: async (body) => resolve(body) }));
      expect(await delivered).toBe(message);
    });

    test('takes a dead letter once the shop replays it', async ({ start, openQueue }) => {
      const { shop, buyer } = await start('api');
      const sale = await queuedSale(shop);
      const tickets = [await ticketOf(buyer().claim(sale)), await ticketOf(buyer().claim(sale))];
      const queue = await openQueue();
      queue.consume({ prefetch: 1, handle: () => Promise.reject(new Error('No luck')) });
      const deadLetters = (query) => shop.read('/v1/dead-letters', query);
      const letters = tickets.map(({ id }) => ({ ticketIds: [id], attempts: 1, error: 'No luck' }));
      const { data } = await eventually(deadLetters, { data: letters, total: 2 });
      await queue.close();
      await eventually(() => deadLetters({ limit: 1 }), { data: [letters[0]], total: 2 });
      expect(await outcomeOf(buyer().get('/v1/dead-letters'))).toBe('forbidden');

      const [other] = await Promise.all([start('api'), start('worker')]);
      // Neither process may hide the letters from the other.
      const looks = await Promise.all([shop, other.shop, shop, other.shop].map((one) => one.read('/v1/dead-letters')));
      expect(looks).toMatchObject(looks.map(() => ({ data: letters })));
      const replay = (body) => bodyOf(shop.post('/v1/dead-letters/replay', body));
      expect(await replay({ ids: [data[1].id, 'unknown'] })).toEqual({ replayed: 1 });
      expect(await decided(shop, tickets[1])).toMatchObject({ state: 'held' });
      expect(await shop.order(tickets[0])).toMatchObject({ state: 'queued' });
      expect(await replay()).toEqual({ replayed: 1 });
      expect(await decided(shop, tickets[0])).toMatchObject({ state: 'held' });
      await eventually(deadLetters, { data: [], total: 0 });
    });
  });

  test('claims go direct while the queue is frozen or dead, and then back to it', { timeout: 120_000 }, async ({
    start,
  }) => {
    const onrush = await start('all', usualTimeouts);
    const { shop, buyer } = onrush;
    const { broker } = servers;
    for (const [fail, recover] of [
      [broker.freeze, broker.thaw],
      [broker.halt, broker.resume],
    ]) {
      const [sale, roomy] = [await queuedSale(shop, { stock: 12 }), await queuedSale(shop, { stock: 1000 })];
      await decided(shop, await untilTicket(onrush, roomy));
      await fail();
      try {
        const caught = await times(5, () => buyer().win(sale));
        // With the breaker open the gate is not tried, so no ticket is made.
        await until(async () => expect((await buyer().win(roomy)).id).not.toContain(roomy.id));
        for (const order of caught) expect(await shop.order(order)).toMatchObject({ state: 'held' });
      } finally {
        await recover();
      }
      expect(await decided(shop, await untilTicket(onrush, roomy))).toMatchObject({ state: 'held' });
      const ends = await times(8, () => claimInOutage(buyer(), sale));
      expect(ends.map(endOf).sort()).toEqual([...Array(7).fill('held'), 'sold_out']);
    }
  });
}
