import { beforeAll, describe, expect, test } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { briefHolds, ended, flashSale, inSeconds, scheduled, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { idsOf } from '../support/entries.js';
import { eventually, until, untilExpired } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';
import { claimToTheEnd, decided, endOf, queuedSale, ticketOf, untilTicket } from './claims.js';
import { untilConnected } from './deployment.js';

/** What holds for a queued sale on two processes, whichever server has the queue. */
export function describeSales({ env }) {
  describe.concurrent('a queued sale', { timeout: 120_000 }, () => {
    const first = useOnrush({ processes: 2, env });
    const { shop, buyer, second, events } = first;
    beforeAll(() => Promise.all(first.servers.map(untilConnected)));
    const processAt = (place) => (place % 2 === 0 ? first : second);
    const end = async (...claim) => endOf(await claimToTheEnd(...claim));

    test('gives a ticket whose id is that of the order, its payment and its events', async () => {
      const sale = await queuedSale(shop);
      const ticket = await ticketOf(buyer('爱丽丝').claim(sale, { channel: 'app', metadata: { cart: 7 } }));
      const { id, createdAt } = ticket;
      expect(ticket).toMatchObject({ campaignId: sale.id, buyerId: '爱丽丝', state: 'queued' });
      const order = await decided(second.buyer('爱丽丝'), ticket);
      expect(order).toMatchObject({
        id,
        createdAt,
        state: 'held',
        amount: 9900,
        channel: 'app',
        metadata: { cart: 7 },
      });
      expect(await outcomeOf(buyer('bob').get(`/v1/orders/${id}`))).toBe('not_found');

      await bodyOf(shop.pay(order, { reference: 'paid-1' }));
      expect(await shop.order(ticket)).toMatchObject({ state: 'paid', payments: [{ orderId: id }] });
      const told = (await events.of(sale)).filter(({ data }) => data.id === id);
      expect(told.map(({ type }) => type)).toEqual(['order.held', 'order.paid', 'order.confirmed']);
    });

    test('sells 10 units to 200 buyers, and tells the rest that it is sold out', async () => {
      const sale = await queuedSale(shop);
      const ends = await times(200, (place) => claimToTheEnd(processAt(place).buyer(), sale));
      expect(tally(ends.map((one) => ({ outcome: endOf(one) })))).toEqual({ held: 10, sold_out: 190 });
      const held = await shop.list('/v1/orders', { campaignId: sale.id, state: 'held', limit: 3 });
      expect(idsOf(held)).toEqual(idsOf(ends.filter(({ state }) => state === 'held')).sort());
      await eventually(() => shop.read(`/v1/campaigns/${sale.id}/stats`), {
        claims: { won: 10, sold_out: 190 },
        won: 10,
      });
    });

    test('counts each item and each quantity, and the limit over all of them', async () => {
      const sale = await queuedSale(shop, { items: twoItems, perBuyerLimit: 3 });
      const [alice, bob] = [buyer(), second.buyer()];
      expect(await end(alice, sale)).toBe('invalid_request');
      expect(await end(alice, sale, { sku: '44' })).toBe('not_found');
      expect(await end(alice, sale, { sku: '43', quantity: 4 })).toBe('limit_reached');
      expect(await claimToTheEnd(alice, sale, { sku: '43', quantity: 2 })).toMatchObject({ amount: 17_600 });
      expect(await end(alice, sale, { sku: '42', quantity: 2 })).toBe('limit_reached');
      expect(await end(bob, sale, { sku: '43', quantity: 2 })).toBe('too_few_left');
      expect(await end(bob, sale, { sku: '43' })).toBe('held');
      expect(await end(bob, sale, { sku: '43' })).toBe('sold_out');
      expect(await end(alice, sale, { sku: '42' })).toBe('held');
      expect((await shop.campaign(sale)).items).toMatchObject([{ held: 1 }, { held: 3 }]);
    });

    test('holds one buyer with 30 claims at once to the limit', async () => {
      const sale = await queuedSale(shop, { perBuyerLimit: 2 });
      const outcomes = await times(30, (place) => end(processAt(place).buyer('eager'), sale));
      expect(tally(outcomes.map((outcome) => ({ outcome })))).toEqual({ held: 2, limit_reached: 28 });
    });

    test('makes one order of 20 claims at once with one key', async () => {
      const sale = await queuedSale(shop, { perBuyerLimit: null });
      const ends = await times(20, (place) => claimToTheEnd(processAt(place).buyer('eager'), sale, {}, withKey('k')));
      expect(ends).toMatchObject(ends.map(() => ({ id: ends[0].id, state: 'held' })));
      expect(await shop.stock(sale)).toMatchObject({ held: 1 });
    });

    test('tells a winner of the win after sell-out, pause and end', async () => {
      const sale = await queuedSale(shop, { stock: 1 });
      const { id } = await claimToTheEnd(buyer('alice'), sale, {}, withKey('k'));
      for (const change of [{ title: 'Sold out' }, { paused: true }, { paused: false, endsAt: inSeconds(-1) }]) {
        await bodyOf(shop.edit(sale, change));
        const alice = second.buyer('alice');
        expect(await bodyOf(alice.claim(sale, {}, withKey('k')))).toMatchObject({ id, state: 'held' });
        expect(await outcomeOf(alice.claim(sale, { channel: 'web' }, withKey('k')))).toBe('key_reused');
        expect(await claimToTheEnd(alice, sale)).toMatchObject({ code: 'limit_reached', orderIds: [id] });
      }
    });

    test('tells a winner of a win that never passed the gate', async () => {
      const sale = await queuedSale(shop);
      await ticketOf(buyer().claim(sale));
      const [{ id }] = await shop.winInBulk(sale, [{ buyerId: 'alice', idempotencyKey: 'k' }]);
      expect(await bodyOf(buyer('alice').claim(sale, {}, withKey('k')))).toMatchObject({ id });
      expect(await claimToTheEnd(buyer('alice'), sale)).toMatchObject({ code: 'limit_reached', orderIds: [id] });
    });

    test('sells again what a cancel, a refund or a stock change brings back', async () => {
      const sale = await queuedSale(shop, { stock: 1 });
      let order = await claimToTheEnd(buyer(), sale);
      const refund = async () => bodyOf(shop.pay(order, { reference: 'paid' })).then(() => shop.refund(order, true));
      for (const bringBack of [() => shop.cancel(order), refund, () => shop.changeStock(sale, 1)]) {
        expect(await end(second.buyer(), sale)).toBe('sold_out');
        await bodyOf(bringBack());
        order = await claimToTheEnd(second.buyer(), sale);
        expect(order.state).toBe('held');
      }
    });

    test('sells an expired hold again, to the same buyer too', async () => {
      const sale = await queuedSale(shop, { stock: 1, ...briefHolds });
      const lapsed = await untilExpired(shop, await claimToTheEnd(buyer('alice'), sale));
      await bodyOf(shop.edit(sale, { payWithinSeconds: 600 }));
      const next = await claimToTheEnd(second.buyer('alice'), sale);
      expect(next).toMatchObject({ state: 'held' });
      expect(next.id).not.toBe(lapsed.id);
    });

    test('uses up neither the unit nor the key for a refused claim', async () => {
      const sale = await queuedSale(shop, { stock: 1 });
      expect(await end(buyer('alice'), sale, { expectedAmount: 1 })).toBe('price_changed');
      expect(await end(buyer('alice'), sale, { expectedAmount: 1 }, withKey('k'))).toBe('price_changed');
      expect(await end(buyer('alice'), sale, {}, withKey('k'))).toBe('held');
    });

    test.for([
      ['not_started', scheduled()],
      ['ended', ended()],
      ['forbidden', { shopOnly: true }],
      ['not_eligible', { audience: { id: 'nobody' } }],
      ['pass_required', { protection: { pass: true } }],
    ])('answers %s at once, with no ticket', async ([code, fields]) => {
      const sale = await shop.createThenEdit(flashSale({ intake: 'queued' }), fields);
      for (const { buyer } of [first, second]) expect(await outcomeOf(buyer().claim(sale))).toBe(code);
    });

    test('is paused on the other process too, and resumed at once', async () => {
      const sale = await queuedSale(shop, { stock: 1000 });
      await decided(shop, await ticketOf(second.buyer().claim(sale)));
      await bodyOf(shop.edit(sale, { paused: true }));
      expect(await end(second.buyer(), sale)).toBe('paused');
      await eventually(() => second.buyer().claim(sale), { outcome: 'paused' });
      await bodyOf(shop.edit(sale, { paused: false }));
      expect(await end(second.buyer(), sale)).toBe('held');
    });

    test('changes its intake on the other process too', async () => {
      const sale = await queuedSale(shop, { stock: 1000, intake: 'direct' });
      await second.buyer().win(sale);
      await bodyOf(shop.edit(sale, { intake: 'queued' }));
      await untilTicket(second, sale);
      await bodyOf(shop.edit(sale, { intake: 'direct' }));
      await until(() => times(5, () => second.buyer().win(sale)));
    });

    test('takes a buyer directly whose id is too long for a ticket', async () => {
      const sale = await queuedSale(shop);
      expect(await buyer('买'.repeat(128)).win(sale)).toMatchObject({ state: 'held' });
    });
  });
}
