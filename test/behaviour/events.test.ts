import { describe, expect, test } from 'vitest';
import { flashSale, groupBuy, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, withKey } from '../support/client.js';
import { claimsOf, idsOf, pluck } from '../support/entries.js';
import { EventFeed } from '../support/event-feed.js';
import { untilPast } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, events, second } = useOnrush({ processes: 2 });

/** Takes the steps in order. Each is what to do, and the events that it must cause. */
async function expectEvents(campaign, steps) {
  for (const [act, ...types] of steps) expect(await events.causedBy(campaign, act), String(act)).toEqual(types);
}

describe.concurrent('each change is announced, and a repeat or a refusal is not', () => {
  test("a campaign's", async () => {
    const [sale, key] = [flashSale(), withKey()];
    await expectEvents(sale, [
      [() => shop.create(sale), 'campaign.created', 'campaign.started'],
      [() => shop.post('/v1/campaigns', sale)],
      [() => shop.edit(sale, { paused: true }), 'campaign.updated'],
      [() => shop.edit(sale, { paused: false }, { 'if-match': '"1"' })],
      [() => shop.post(`/v1/campaigns/${sale.id}/items`, twoItems[1]), 'campaign.updated'],
      [() => shop.patch(`/v1/campaigns/${sale.id}/items/43`, { price: 1 }), 'campaign.updated'],
      [() => shop.changeStock(sale, -10, key), 'campaign.updated', 'item.sold_out'],
      [() => shop.changeStock(sale, -10, key)],
      [() => shop.changeStock(sale, -3, {}, '43'), 'campaign.updated', 'item.sold_out', 'campaign.sold_out'],
      [() => shop.void(sale, true), 'campaign.updated', 'campaign.ended'],
      [() => shop.void(sale, true)],
    ]);
  });

  test("a flash sale's", async () => {
    const sale = await shop.create(flashSale({ stock: 3 }));
    const [paid, cancelled] = await shop.winInBulk(sale, claimsOf(2));
    const complete = async () =>
      shop.post(`/v1/refunds/${(await shop.refunds(sale))[0].id}/complete`, { reference: 'payout' });
    await expectEvents(sale, [
      [() => buyer().quote(sale)],
      [() => buyer().win(sale), 'order.held', 'item.sold_out', 'campaign.sold_out'],
      [() => buyer().claim(sale)],
      [() => shop.pay(paid, { amount: 1 })],
      [() => shop.pay(paid), 'order.paid', 'order.confirmed'],
      [() => shop.pay(paid)],
      [() => shop.cancel(cancelled), 'order.cancelled', 'item.restocked'],
      [() => shop.cancel(cancelled)],
      [() => shop.pay(cancelled), 'refund.due'],
      [() => shop.refund(paid, true), 'order.refunded', 'refund.due'],
      [() => shop.refund(paid, true)],
      [complete, 'refund.completed'],
      [complete],
    ]);
  });

  test("a red packet's", async () => {
    const packet = await shop.create(redPacket({ shares: 2 }));
    const share = await buyer().win(packet);
    await expectEvents(packet, [
      [() => buyer('ann').win(packet), 'order.awarded', 'campaign.sold_out'],
      [() => buyer('ann').claim(packet)],
      [() => shop.settle(share), 'order.settled'],
      [() => shop.settle(share)],
    ]);
  });

  test("a group buy's", async () => {
    const campaign = await shop.create(groupBuy({ teamSize: 2 }));
    const [leader, loner] = await shop.winInBulk(campaign, claimsOf(2));
    const { teamId } = leader;
    await expectEvents(campaign, [
      [() => buyer().win(campaign), 'order.held', 'team.opened'],
      [() => shop.sell(campaign, { teamId }), 'order.held', 'order.paid'],
      [() => shop.pay(leader), 'order.paid', 'team.formed', 'order.confirmed', 'order.confirmed'],
      [() => shop.pay(leader)],
      [() => shop.cancel(loner), 'order.cancelled', 'team.failed'],
    ]);
  });
});

describe('an event', () => {
  test('carries the resource as it was just after the change', async () => {
    const sale = await shop.create(flashSale());
    const held = await buyer().win(sale);
    const { order: confirmed } = await bodyOf(shop.pay(held));
    const { refund, ...refunded } = await bodyOf(shop.refund(held, true));
    const edited = await bodyOf(shop.edit(sale, { title: 'New' }));
    const announced = await events.of(sale);
    const paid = expect.objectContaining({ id: held.id, state: 'paid' });
    expect(pluck(announced, 'data')).toEqual([sale, sale, held, paid, confirmed, refunded, refund, edited]);
    expect(announced[2].timestamp).toBe(held.createdAt);
    expect(announced.slice(2, 6).map(({ data }) => data.version)).toEqual([1, 2, 3, 4]);
  });

  test('has an id of its own, and the same id and place on every reading and every process', async () => {
    await shop.winInBulk(await shop.create(flashSale()), claimsOf(5));
    const all = await events.all();
    expect(new Set(idsOf(all)).size).toBe(all.length);
    expect(await new EventFeed(second.shop).all()).toEqual(all);
  });
});

describe('the feed', () => {
  async function readOn(query) {
    const { data, next } = await shop.read('/v1/events', query);
    if (data.length === 0) return { data, next };
    expect(data.length).toBeLessThanOrEqual(query.limit);
    const rest = await readOn({ ...query, after: next });
    return { data: [...data, ...rest.data], next: rest.next };
  }

  const presentEnd = async () => (await readOn({ limit: 1000 })).next;

  test.for([1, 3, 7, 11])('in pages of %d gives each event once, though one batch wrote many', async (limit) => {
    const after = await presentEnd();
    const sale = await shop.create(flashSale({ stock: 100 }));
    const orders = await shop.winInBulk(sale, claimsOf(10));
    orders.push(await buyer().win(sale), ...(await shop.winInBulk(sale, claimsOf(6, { prefix: 'late' }))));
    expect(pluck((await readOn({ after, limit })).data, 'data')).toEqual([sale, sale, ...orders]);
  });

  test('gives a cursor at its end, from which later events follow', async () => {
    const after = await presentEnd();
    expect(await shop.read('/v1/events', { after })).toEqual({ data: [], next: after });
    const sale = await second.shop.create(flashSale());
    expect((await shop.read('/v1/events', { after })).data).toMatchObject([
      { type: 'campaign.created', data: sale },
      { type: 'campaign.started', data: sale },
    ]);
  });

  test("keeps a campaign's order when two processes take turns", async () => {
    const sale = await shop.create(flashSale());
    for (const [place, caller] of [shop, second.shop, shop, second.shop, shop].entries()) {
      await caller.edit(sale, { title: `Title ${place}` });
    }
    expect((await events.of(sale)).map(({ data }) => data.version)).toEqual([1, 1, 2, 3, 4, 5, 6]);
  });

  test('can be narrowed to [from, to)', async () => {
    const sale = await shop.create(flashSale());
    const orders = [];
    while (orders.length < 4) {
      await untilPast((orders.at(-1) ?? sale).createdAt);
      orders.push(await buyer().win(sale));
    }
    const { data } = await readOn({ from: orders[1].createdAt, to: orders[3].createdAt, limit: 1 });
    expect(pluck(data, 'data')).toEqual(orders.slice(1, 3));
  });

  test.for(['-1', 'abc', '999999999'])('refuses the cursor %s, which it never gave', async (after) => {
    expect(await shop.get('/v1/events', { after })).toMatchObject(invalidAt('after'));
  });
});
