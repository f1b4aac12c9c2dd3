import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { block, closeWave, deleteCampaign, openNextWave, tablesWith, wavesOf } from '../behaviour/whole-events.js';
import { tally, times } from '../races/crowd.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { claimToTheEnd, decided, endOf, queuedSale, ticketOf } from './claims.js';
import { testOn, useServers } from './deployment.js';

const test = testOn(useServers('redis'));

const endsOf = (orders) => tally(orders.map((order) => ({ outcome: endOf(order) })));

describe('queued intake', { timeout: 120_000 }, () => {
  test("sells each wave's release, and keeps a limit over identities", async ({ start }) => {
    const { shop, buyer } = await start();
    const waves = wavesOf(...[3, 4].map((release) => ({ items: [{ sku: '42', release, price: release }] })));
    const sale = await queuedSale(shop, { stock: 7, waves });
    const rush = () => times(12, () => claimToTheEnd(buyer(), sale));
    expect(endsOf(await rush())).toEqual({ held: 3, sold_out: 9 });
    await closeWave(shop, sale);
    expect((await buyer().claim(sale)).body).toMatchObject({ code: 'not_started', nextWaveAt: waves[1].startsAt });
    await openNextWave(shop, sale, 0.3);
    await eventually(() => shop.campaign(sale), { wave: { id: 'w2' } });
    const second = await rush();
    expect(endsOf(second)).toEqual({ held: 4, sold_out: 8 });
    expect(second.find(({ state }) => state === 'held')).toMatchObject({ waveId: 'w2', amount: 4 });

    const limited = await queuedSale(shop, { limitBy: ['phone'] });
    const ends = await times(18, (place) => claimToTheEnd(buyer(undefined, { phone: place % 3 }), limited));
    expect(endsOf(ends)).toEqual({ held: 3, limit_reached: 15 });
    expect(await outcomeOf(buyer().claim(limited))).toBe('not_eligible');
  });

  test('decides a ticket by the waves and blocks as they stand by then', async ({ start }) => {
    const { shop, buyer } = await start('api');
    const [closed, open] = [await queuedSale(shop, { waves: wavesOf({}, {}) }), await queuedSale(shop)];
    const tickets = [await ticketOf(buyer().claim(closed)), await ticketOf(buyer('scalper').claim(open))];
    await closeWave(shop, closed);
    await block(shop, 'scalper');
    await start('worker');
    expect(await Promise.all(tickets.map((ticket) => decided(shop, ticket)))).toMatchObject([
      { state: 'refused', code: 'not_started', nextWaveAt: closed.nextWave.startsAt },
      { state: 'refused', code: 'not_eligible' },
    ]);
    expect(endOf(await claimToTheEnd(buyer('scalper'), open))).toBe('not_eligible');
    expect(await shop.stock(open)).toMatchObject({ available: 10 });
  });

  test('puts no identity in a message', async ({ start, openQueue, database }) => {
    const { shop, buyer } = await start('api');
    const [sale, phone] = [await queuedSale(shop, { limitBy: ['phone'] }), randomUUID()];
    await ticketOf(buyer('by-token', { phone }).claim(sale, {}, withKey()));
    await ticketOf(shop.claim(sale, { buyerId: 'by-shop', identities: { phone } }));
    const queue = await openQueue();
    const bodies = [];
    queue.consume({ prefetch: 1, handle: async (body) => void bodies.push(body) });
    await eventually(() => ({ text: bodies.join() }), { text: expect.stringMatching(/by-token.*by-shop/) });
    expect(bodies.join()).not.toContain(phone);
    expect(await tablesWith(database, phone)).toEqual([]);
  });

  test("gives a deleted campaign's tickets nothing, and its successor's buyers everything", async ({ start }) => {
    const { shop, buyer } = await start('api');
    const [gone, old, key] = [await queuedSale(shop), await queuedSale(shop, { stock: 1 }), withKey()];
    const tickets = [await ticketOf(buyer().claim(gone)), await ticketOf(buyer('ann').claim(old, {}, key))];
    for (const sale of [gone, old]) await bodyOf(deleteCampaign(shop, sale), 204);
    const sale = await queuedSale(shop, { id: old.id, stock: 1 });
    const fresh = await ticketOf(buyer('ann').claim(sale, {}, key));

    await start('worker');
    expect(await decided(shop, fresh)).toMatchObject({ state: 'held' });
    expect(await shop.list('/v1/orders')).toMatchObject([{ id: fresh.id }]);
    expect((await shop.read('/v1/dead-letters')).data).toEqual([]);
    for (const { id } of tickets) expect(await outcomeOf(shop.get(`/v1/orders/${id}`))).toBe('not_found');
  });
});
