import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { flashSale, groupBuy, redPacket } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { claimsOf, idsOf, pluck, verdictsOf } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { askPass, passOf, standingOf, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { block, newAudience } from './whole-events.js';

const { shop, buyer } = useOnrush();

const lift = (id: string) => bodyOf(shop.delete(`/v1/buyers/${id}/block`), 204);
const stored = (id: string) => shop.read(`/v1/buyers/${encodeURIComponent(id)}`);

describe.concurrent('a block', () => {
  test('refuses the buyer in every kind and by every way in, tells no reason, and can be lifted', async () => {
    const id = randomUUID();
    const campaigns = await Promise.all([flashSale(), groupBuy(), redPacket()].map((one) => shop.create(one)));
    const guarded = await shop.create(flashSale({ protection: { pass: true } }));
    const { path } = await passOf(buyer(id), guarded);
    await block(shop, id, { reason: 'Scalper' });
    for (const campaign of campaigns) {
      const { body } = await buyer(id).claim(campaign);
      expect(body.code).toBe('not_eligible');
      expect(JSON.stringify(body)).not.toMatch(/Scalper|block/i);
      expect(await outcomeOf(shop.claim(campaign, { buyerId: id }))).toBe('not_eligible');
      const results = await shop.claimInBulk(campaign, [{ buyerId: id }, { buyerId: 'other' }]);
      expect(verdictsOf(results)).toEqual(['not_eligible', expect.stringMatching(/held|awarded/)]);
    }
    expect(await bodyOf(buyer(id).quote(campaigns[0]))).toMatchObject({ eligible: false, code: 'not_eligible' });
    expect(await outcomeOf(askPass(buyer(id), guarded))).toBe('not_eligible');
    expect(await outcomeOf(buyer(id).post(path, {}))).toBe('not_eligible');

    await lift(id);
    await lift(id);
    for (const campaign of campaigns) await buyer(id).win(campaign);
  });

  test('leaves an earlier win to be repeated and paid for', async () => {
    const [sale, id, key] = [await shop.create(flashSale()), randomUUID(), withKey()];
    const order = await buyer(id).win(sale, {}, key);
    expect(await block(shop, id)).toMatchObject({ buyerId: id, reason: null, cancelledOrderIds: [] });
    expect(await bodyOf(buyer(id).claim(sale, {}, key))).toEqual(order);
    expect(await bodyOf(shop.pay(order))).toMatchObject({ outcome: 'paid' });
  });

  test("with cancelHolds cancels the buyer's unpaid orders in every campaign, and no others", async () => {
    const buyerId = randomUUID();
    const [sale, group] = [await shop.create(flashSale({ perBuyerLimit: 2 })), await shop.create(groupBuy())];
    const holds = [await shop.win(sale, { buyerId }), await shop.win(group, { buyerId })];
    await shop.sell(sale, { buyerId });
    await buyer().win(sale);
    expect((await block(shop, buyerId, { cancelHolds: true })).cancelledOrderIds).toEqual(idsOf(holds).sort());
    expect(await shop.stock(sale)).toEqual({ available: 8, held: 1, sold: 1 });
    expect(await shop.team(holds[1])).toMatchObject({ state: 'failed' });
    expect((await block(shop, buyerId, { cancelHolds: true })).cancelledOrderIds).toEqual([]);
  });

  test('is listed and logged, and keeps its time and its reason when it is repeated', async () => {
    const ids = ['张三/a b', 'Ann', 'ann'].map((name) => `${name}-${randomUUID()}`);
    const paths = ids.map(encodeURIComponent);
    const { createdAt } = await block(shop, paths[0], { reason: 'First' });
    expect(await block(shop, paths[0])).toMatchObject({ reason: 'First', createdAt });
    expect(await block(shop, paths[0], { reason: 'Second' })).toMatchObject({ reason: 'Second', createdAt });
    for (const path of paths.slice(1)) await block(shop, path);
    await lift(paths[1]);
    const listed = (await shop.list('/v1/blocks', { limit: 1 })).filter(({ buyerId }) => ids.includes(buyerId));
    expect(pluck(listed, 'buyerId').sort()).toEqual([ids[2], ids[0]]);
    expect((await stored(ids[0])).block).toEqual({ buyerId: ids[0], reason: 'Second', createdAt });
    const logged = async () => (await shop.list('/v1/activity')).filter((one) => JSON.stringify(one).includes(ids[1]));
    await eventually(logged, { length: 2 });
  });
});

describe.concurrent('reading a buyer', () => {
  test('gives all that is stored about them, and nothing of others', async () => {
    const buyerId = randomUUID();
    const [sale, group, line, packet] = await Promise.all(
      [flashSale(), groupBuy(), flashSale({ paused: true, ...withRoom(1) }), redPacket({ senderId: buyerId })].map(
        (request) => shop.create(request),
      ),
    );
    const [order, seat] = [await shop.sell(sale, { buyerId }), await shop.win(group, { buyerId })];
    const { refund } = await bodyOf(shop.refund(order, true));
    await shop.sell(sale);
    await standingOf(buyer(buyerId), line);
    await bodyOf(shop.void(packet, false));
    const [audienceId] = [await newAudience(shop, buyerId), await newAudience(shop, 'other')];

    expect(await stored(buyerId)).toMatchObject({
      id: buyerId,
      block: null,
      orders: [{ id: seat.id }, { id: order.id, state: 'refunded' }],
      payments: [{ orderId: order.id }],
      refunds: [refund, ...(await shop.refunds(packet))],
      teams: [{ id: seat.teamId }],
      sentPacketIds: [packet.id],
      audienceIds: [audienceId],
      waitingIn: [line.id],
      more: false,
    });
    expect(await outcomeOf(buyer(buyerId).get(`/v1/buyers/${buyerId}`))).toBe('forbidden');
  });

  test('gives empty lists for an unknown one, and says when there is more', async () => {
    const buyerId = randomUUID();
    expect(await stored(buyerId)).toMatchObject({ block: null, orders: [], audienceIds: [], more: false });
    const sale = await shop.create(flashSale({ stock: 1001, perBuyerLimit: null }));
    for (const count of [1000, 1]) await shop.winInBulk(sale, claimsOf(count).fill({ buyerId }));
    expect(await stored(buyerId)).toMatchObject({ orders: { length: 1000 }, more: true });
  });
});
