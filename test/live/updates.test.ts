import { randomUUID } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { times } from '../races/crowd.js';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale, groupBuy, inSeconds, redPacket, scheduled, twoItems } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { openSocket, watch } from '../support/live-socket.js';
import { useRedis, withAndWithoutRedis } from '../support/optional-redis.js';
import { startProcess, useOnrush } from '../support/running-onrush.js';

const isRising = (numbers) => numbers.every((number, place) => place === 0 || number > numbers[place - 1]);

// Every change is made on the first process, and watched on the second.
withAndWithoutRedis({}, ({ shop, buyer, servers }) => {
  const watchAs = (campaign, buyerId?) => watch(servers[1], campaign, buyerId);

  describe.concurrent('a socket', () => {
    test('gets a snapshot, then the counts that change, and the sell-out', async () => {
      const sale = await shop.create(flashSale({ items: twoItems, perBuyerLimit: null }));
      await buyer().win(sale, { sku: '43', quantity: 3 });
      const live = await watchAs(sale);
      expect(live.snapshot).toMatchObject({
        campaign: { items: [{ available: 2 }, { available: 0 }] },
        orders: [],
        teams: [],
      });
      const order = await buyer().win(sale, { sku: '42', quantity: 2 });
      await live.hears({ type: 'stock', campaignId: sale.id, items: [{ sku: '42', available: 0, held: 2, sold: 0 }] });
      await bodyOf(shop.pay(order));
      await live.hears({ type: 'stock', items: [{ sku: '42', held: 0, sold: 2 }] });
    });

    test('gets counts five times a second at most, however many claim and subscribe', async () => {
      const sale = await shop.create(flashSale({ stock: 1000 }));
      const [live, restless] = [await watchAs(sale), await watchAs(sale)];
      const startedAtMs = performance.now();
      for (let claims = 0; claims < 40; claims++) {
        restless.send({ type: 'subscribe', campaignId: sale.id });
        await buyer().win(sale);
      }
      await live.hears({ type: 'stock', items: [{ held: 40 }] });
      const counts = live.ofType('stock').map(({ items }) => items[0].held);
      expect(counts.length).toBeLessThanOrEqual(2 + (performance.now() - startedAtMs) / 200);
      expect(counts).toSatisfy(isRising);
    });

    test('hears of edits, and of the start and end by the clock', async () => {
      const sale = await shop.create(flashSale(scheduled()));
      const live = await watchAs(sale);
      await bodyOf(shop.edit(sale, { title: 'Soon', startsAt: inSeconds(2) }));
      await live.hears({ type: 'campaign', campaign: { title: 'Soon', status: 'live' } });
      await bodyOf(shop.edit(sale, { endsAt: inSeconds(1) }));
      await live.hears({ type: 'campaign', campaign: { status: 'ended' } });
    });

    test("hears of its order's money: a refund that falls due, and its completion", async () => {
      const sale = await shop.create(flashSale());
      const live = await watchAs(sale, 'alice');
      const order = await bodyOf(shop.cancel(await buyer('alice').win(sale)));
      const { refund } = await bodyOf(shop.pay(order));
      await live.hears({ type: 'order', order: { state: 'cancelled', refundsDue: 9900 } });
      await bodyOf(shop.post(`/v1/refunds/${refund.id}/complete`, { reference: 'back' }));
      const last = await live.hears({ type: 'order', order: { refundsCompleted: 9900 } });
      expect(last.order).not.toHaveProperty('refundsDue');
      expect(await buyer('alice').list('/v1/orders', { campaignId: sale.id })).toEqual([last.order]);
    });

    test('hears what is left of a red packet, and its own share', async () => {
      const packet = await shop.create(redPacket({ shares: 1, senderId: 'the-sender', shopOnly: false }));
      const live = await watchAs(packet, 'alice');
      const order = await buyer('alice').win(packet);
      await live.hears({ type: 'stock', remainingAmount: 0, remainingShares: 0, bestLuckOrderId: order.id });
      expect(await live.hears({ type: 'order' })).toEqual({ type: 'order', order });
      expect(JSON.stringify(live.messages)).not.toContain('the-sender');
    });

    test("gets its own orders and teams, and never another's id or the campaign's metadata", async () => {
      const sale = await shop.create(groupBuy({ teamSize: 2, metadata: { note: 'hidden-margin' } }));
      const [alice, stranger] = [await watchAs(sale, 'alice'), await watchAs(sale)];
      const [leaders, outsiders] = [await buyer('hidden-leader').win(sale), await buyer('hidden-outsider').win(sale)];
      const { teamId } = leaders;
      const own = await buyer('alice').win(sale, { teamId });
      await bodyOf(shop.pay(own));
      await alice.hears({ type: 'team', team: { id: teamId, paid: 1 } });
      await bodyOf(shop.pay(leaders));
      await alice.hears({ type: 'team', team: { id: teamId, state: 'formed' } });
      await bodyOf(shop.edit(sale, { title: 'Last' }));
      await times(2, (place) => [alice, stranger][place].hears({ type: 'campaign' }));
      const later = await watchAs(sale, 'alice');

      expect(pluck(alice.ofType('order'), 'order')).toMatchObject([
        { state: 'held' },
        { state: 'paid' },
        { confirmedAt: expect.any(String) },
      ]);
      expect(later.snapshot).toMatchObject({ orders: [{ id: own.id }], teams: [{ id: teamId }] });
      expect([...stranger.ofType('order'), ...stranger.ofType('team')]).toEqual([]);
      const heard = JSON.stringify([alice.messages, stranger.messages, later.messages]);
      expect(heard).not.toContain('hidden-');
      expect(heard).not.toContain(outsiders.teamId);
    });

    test('misses nothing and repeats nothing when it subscribes amid changes', async () => {
      const sale = await shop.create(flashSale({ stock: 100, perBuyerLimit: null, maxUnpaidHolds: null }));
      const [orders, watching] = [[], []];
      for (let round = 0; round < 10; round++) {
        watching.push(watchAs(sale, 'alice'));
        orders.push((await bodyOf(shop.pay(await buyer('alice').win(sale)))).order);
      }
      for (const live of await Promise.all(watching)) {
        const told = () => [...live.snapshot.orders, ...pluck(live.ofType('order'), 'order')];
        const historyOf = ({ id }) => told().filter((order) => order.id === id);
        await vi.waitFor(() => expect(orders.map((order) => historyOf(order).at(-1))).toEqual(orders), 30_000);
        for (const order of orders) expect(pluck(historyOf(order), 'version')).toSatisfy(isRising);
        expect(live.messages.find(({ type }) => type !== 'heartbeat' && type !== 'authenticated')).toBe(live.snapshot);
      }
    });

    test('sees a restricted campaign only while its buyer is a member', async () => {
      const sale = await shop.create(flashSale());
      await shop.put(`/v1/audiences/${sale.id}`, { buyerIds: ['alice'] });
      const [alice, bob, stranger] = [await watchAs(sale, 'alice'), await watchAs(sale, 'bob'), await watchAs(sale)];
      await bodyOf(shop.edit(sale, { title: 'For members', audience: { id: sale.id } }));
      const newcomer = await openSocket(servers[1]);
      newcomer.send({ type: 'authenticate', token: buyerToken('bob') });
      newcomer.send({ type: 'subscribe', campaignId: sale.id });

      const gone = { type: 'error', code: 'not_found', campaignId: sale.id };
      await alice.hears({ type: 'campaign', campaign: { title: 'For members' } });
      for (const outsider of [bob, stranger, newcomer]) {
        await outsider.hears(gone);
        expect(JSON.stringify(outsider.messages)).not.toContain('For members');
      }
      await bodyOf(shop.post(`/v1/audiences/${sale.id}/remove`, { buyerIds: ['alice'] }));
      await alice.hears(gone);
    });

    test('hears no more of a campaign after unsubscribing', async () => {
      const [left, kept] = [await shop.create(flashSale()), await shop.create(flashSale())];
      const live = await watchAs(left, 'alice');
      live.send({ type: 'unsubscribe', campaignId: left.id });
      live.send({ type: 'subscribe', campaignId: kept.id });
      await live.hears({ type: 'snapshot' }, 2);
      await buyer('alice').win(left);
      const order = await buyer('alice').win(kept);
      await live.hears({ type: 'order', order });
      expect(live.ofType('order')).toHaveLength(1);
    });
  });
});

describe('with queued intake', () => {
  const { env } = useRedis();
  const { shop, buyer, servers, database } = useOnrush({ env: Object.assign(env, { ONRUSH_ROLE: 'api' }) });

  test("a socket hears its tickets' outcomes, won or refused", async () => {
    const sale = await shop.create(flashSale({ intake: 'queued', stock: 1000 }));
    async function waitWithTicket() {
      const buyerId = randomUUID();
      const { id } = await bodyOf(buyer(buyerId).claim(sale), 202);
      return { id, buyerId, live: await watch(servers[0], sale, buyerId) };
    }
    const [winner, quitter] = await times(2, waitWithTicket);
    await bodyOf(buyer(quitter.buyerId).cancel(quitter));
    await quitter.live.hears({ type: 'order', order: { id: quitter.id, state: 'refused' } });
    const worker = await startProcess(database.url, { env: { ...env, ONRUSH_ROLE: 'worker' } });
    onTestFinished(worker.kill);
    await winner.live.hears({ type: 'order', order: { id: winner.id, state: 'held' } });
  });
});
