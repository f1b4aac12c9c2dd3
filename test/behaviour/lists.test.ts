import { beforeEach, describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, redPacket, scheduled } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { claimsOf, idsOf, pluck } from '../support/entries.js';
import { untilPast } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer } = useOnrush();

/** Whatever is made after this has a time no earlier, and whatever was made before it an earlier one. */
async function markTime() {
  const time = new Date(Date.now() + 2).toISOString();
  await untilPast(time);
  return time;
}

const refundOfNewOrder = async (sale) => (await bodyOf(shop.refund(await shop.sell(sale), true))).refund;

describe.for([
  ['/v1/campaigns', () => shop.create(flashSale())],
  ['/v1/storefront', () => shop.create(flashSale())],
  ['/v1/audiences', () => bodyOf(shop.put(`/v1/audiences/${crypto.randomUUID()}`, { buyerIds: [] }))],
  ['/v1/orders', (campaign) => buyer().win(campaign)],
  ['/v1/payments', async (campaign) => (await shop.order(await shop.sell(campaign))).payments[0]],
  ['/v1/refunds', refundOfNewOrder],
  ['/v1/teams', async (campaign) => shop.team(await buyer().win(campaign))],
  ['/v1/campaigns/{id}/teams', async (campaign) => shop.team(await buyer().win(campaign))],
])('%s', ([template, add]) => {
  test('gives pages, from either end, within [from, to)', async () => {
    const campaign = await shop.create(groupBuy({ stock: 12 }));
    const path = template.replace('{id}', campaign.id);
    const from = await markTime();
    const entries = [];
    while (entries.length < 4) {
      entries.push(await add(campaign));
      await markTime();
    }
    const ids = idsOf(entries);

    const first = await shop.read(path, { from, limit: 2 });
    const second = await shop.read(path, { from, limit: 2, after: first.next });
    expect([idsOf(first.data), idsOf(second.data), second.next]).toEqual([ids.slice(0, 2), ids.slice(2), null]);
    const window = { from: entries[1].createdAt, to: entries[3].createdAt };
    expect(idsOf(await shop.list(path, { ...window, limit: 1 }))).toEqual(ids.slice(1, 3));
    const newest = async (query) => idsOf(await shop.list(path, { order: 'newest', ...query })).reverse();
    expect(await newest({ from, limit: 2 })).toEqual(ids);
    expect(await newest({ ...window, limit: 1 })).toEqual(ids.slice(1, 3));
    expect(await shop.read(path, { from: window.to, to: window.from })).toMatchObject({ data: [], next: null });
  });
});

test.for([
  ['limit', 0],
  ['limit', 1001],
  ['limit', 1.5],
  ['limit', 'ten'],
  ['after', '!'],
  ['order', 'random'],
  ['to', 'tomorrow'],
  ['state', 'lost'],
])('%s=%s is refused', async ([name, value]) => {
  expect(await shop.get('/v1/orders', { [name]: value })).toMatchObject(invalidAt(name));
});

test('an export gives each earlier order once, while more with equal times arrive', async () => {
  const sale = await shop.create(flashSale({ stock: 1000 }));
  const earlier = idsOf(await shop.winInBulk(sale, claimsOf(50)));
  const exported = [];
  for (let cursor = {}; exported.length < earlier.length; ) {
    const { data, next } = await shop.read('/v1/orders', { campaignId: sale.id, limit: 7, ...cursor });
    exported.push(...idsOf(data));
    cursor = { after: next };
    await shop.winInBulk(sale, claimsOf(5, { prefix: next }));
  }
  expect(exported.slice(0, earlier.length)).toEqual(earlier);
  expect(new Set(exported).size).toBe(exported.length);
});

describe('filters', () => {
  let from = '';
  beforeEach(async () => {
    from = await markTime();
  });
  async function found(path, filter, field = 'id') {
    const query = { from, limit: 2, ...filter };
    const entries = await shop.list(path, query);
    expect(await shop.list(path, { ...query, order: 'newest' })).toEqual(entries.toReversed());
    return pluck(entries, field);
  }

  test('find campaigns by kind and status', async () => {
    const byStatus = {
      scheduled: await shop.create(flashSale(scheduled())),
      live: await shop.create(groupBuy()),
      paused: await shop.create(redPacket({ paused: true })),
      ended: await shop.createThenEdit(flashSale(), { ...ended(), paused: true }),
      voided: await bodyOf(shop.void(await shop.create(flashSale()), false)),
    };
    for (const [status, { id }] of Object.entries(byStatus)) {
      expect(await shop.list('/v1/campaigns', { from, status })).toMatchObject([{ id, status }]);
    }
    expect(await found('/v1/campaigns', { kind: 'flash_sale' }, 'status')).toEqual(['scheduled', 'ended', 'voided']);
    expect(await found('/v1/campaigns', { kind: 'red_packet', status: 'paused' })).toEqual([byStatus.paused.id]);
    expect(await found('/v1/campaigns', { kind: 'group_buy', status: 'paused' })).toEqual([]);
  });

  test('find orders by campaign, buyer, team and state, alone or together', async () => {
    const [sale, group, packet] = await Promise.all([flashSale(), groupBuy(), redPacket()].map((c) => shop.create(c)));
    const held = await buyer('ann').win(sale);
    const paid = await shop.sell(group, { buyerId: 'ann' });
    const cancelled = await buyer('bob').win(group, { teamId: paid.teamId });
    await shop.cancel(cancelled);
    const awarded = await buyer('bob').win(packet);
    for (const [filter, orders] of [
      [{ campaignId: group.id }, [paid, cancelled]],
      [{ buyerId: 'ann' }, [held, paid]],
      [{ teamId: paid.teamId }, [paid, cancelled]],
      [{ state: 'held' }, [held]],
      [{ state: 'awarded' }, [awarded]],
      [{ campaignId: group.id, state: 'cancelled' }, [cancelled]],
      [{ campaignId: group.id, buyerId: 'ann', teamId: paid.teamId, state: 'paid' }, [paid]],
      [{ campaignId: sale.id, buyerId: 'bob' }, []],
      [{ campaignId: 'missing' }, []],
    ]) {
      expect(await found('/v1/orders', filter), JSON.stringify(filter)).toEqual(idsOf(orders).sort());
    }
  });

  test('find holds that lie far apart among other orders', async () => {
    const sale = await shop.create(flashSale({ stock: 100 }));
    const orders = await shop.winInBulk(sale, claimsOf(60));
    const isKept = (_, place) => [0, 1, 2, 30, 59].includes(place);
    await Promise.all(orders.filter((...entry) => !isKept(...entry)).map((order) => shop.cancel(order)));
    const held = idsOf(orders.filter(isKept));
    expect(await found('/v1/orders', { state: 'held' })).toEqual(held);
    expect(await found('/v1/orders', { campaignId: sale.id, state: 'held', limit: 1 })).toEqual(held);
  });

  test('find payments by reference, order, buyer and campaign, each with its outcome', async () => {
    const [one, other] = [await shop.create(flashSale()), await shop.create(flashSale())];
    const [first, second] = [await buyer('ann').win(one), await buyer('bob').win(other)];
    for (const [order, reference] of [
      [first, 'basket'],
      [second, 'basket'],
      [second, 'again'],
    ]) {
      await shop.pay(order, { reference });
      await markTime();
    }
    expect(await found('/v1/payments', { reference: 'basket' }, 'orderId')).toEqual([first.id, second.id]);
    expect(await found('/v1/payments', { orderId: second.id }, 'outcome')).toEqual(['paid', 'refund_due']);
    expect(await found('/v1/payments', { buyerId: 'bob' }, 'reference')).toEqual(['basket', 'again']);
    expect(await found('/v1/payments', { campaignId: one.id }, 'buyerId')).toEqual(['ann']);
    expect(await found('/v1/payments', { buyerId: 'ann', reference: 'again' })).toEqual([]);
  });

  test('find teams by campaign and state, private ones too', async () => {
    const [one, other] = [await shop.create(groupBuy({ teamSize: 2 })), await shop.create(groupBuy())];
    const { teamId: formed } = await shop.sell(one, { buyerId: 'ann' });
    await shop.sell(one, { teamId: formed });
    const { teamId: open } = await shop.sell(one, { buyerId: 'bob', privateTeam: true });
    const { teamId: elsewhere } = await shop.sell(other);
    expect(await shop.list('/v1/teams', { campaignId: one.id })).toMatchObject([
      { id: formed, leaderId: 'ann', private: false, closedAt: expect.any(String) },
      { id: open, leaderId: 'bob', private: true, closedAt: null },
    ]);
    expect(await found('/v1/teams', { state: 'open' })).toEqual([open, elsewhere]);
    expect(await found('/v1/teams', { campaignId: one.id, state: 'formed' })).toEqual([formed]);
    expect(await found('/v1/teams', { campaignId: other.id, state: 'formed' })).toEqual([]);
  });

  test('find refunds by campaign and state', async () => {
    const sale = await shop.create(flashSale());
    const [completed, due] = [await refundOfNewOrder(sale), await refundOfNewOrder(sale)];
    const elsewhere = await refundOfNewOrder(await shop.create(flashSale()));
    await shop.post(`/v1/refunds/${completed.id}/complete`, { reference: 'payout' });
    expect(await found('/v1/refunds', { campaignId: sale.id })).toEqual([completed.id, due.id]);
    expect(await found('/v1/refunds', { state: 'due' })).toEqual([due.id, elsewhere.id]);
    expect(await found('/v1/refunds', { campaignId: sale.id, state: 'completed' })).toEqual([completed.id]);
  });
});
