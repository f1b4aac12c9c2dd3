import { describe, expect, test } from 'vitest';
import { briefHolds, ended, groupBuy, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { claimsOf, idsOf, pluck, secondsBetween, verdictsOf } from '../support/entries.js';
import { eventually, untilExpired, untilPast } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous, events } = useOnrush();

/** A team with Ann as its leader, and so many held seats in all. `join` is a new buyer's claim of another. */
async function openTeam(fields = {}, seats = 1) {
  const campaign = await shop.create(groupBuy(fields));
  const leader = await buyer('ann').win(campaign);
  const { teamId } = leader;
  const members = await shop.winInBulk(campaign, claimsOf(seats - 1, { teamId }));
  const team = () => shop.team(leader);
  const join = (caller = buyer()) => caller.claim(campaign, { teamId });
  return { campaign, teamId, leader, members, team, join };
}

async function payAll(...orders) {
  for (const order of orders) await bodyOf(shop.pay(order));
}

/** The units for the empty seats have to be those of another item. */
async function takeStockAway(campaign) {
  await bodyOf(shop.post(`/v1/campaigns/${campaign.id}/items`, twoItems[1]), 201);
  await bodyOf(shop.changeStock(campaign, -9));
}

const listed = async ({ id }) => idsOf(await buyer().list(`/v1/campaigns/${id}/teams`));

const confirmedIn = async (campaign) =>
  (await events.of(campaign)).filter(({ type }) => type === 'order.confirmed').map(({ data }) => data.id);

describe.concurrent('opening a team', () => {
  test('takes a seat and a unit, and shows leader and orders to the shop alone', async () => {
    const { campaign, teamId, leader, team } = await openTeam();
    const shown = await anonymous.team(leader);
    expect(shown).toMatchObject({ id: teamId, campaignId: campaign.id, state: 'open', size: 3, held: 1, paid: 0 });
    expect(secondsBetween(leader.createdAt, shown.expiresAt)).toBe(3600);
    expect(Object.keys(await buyer('ann').team(leader))).toEqual(Object.keys(shown));
    expect(shown).not.toHaveProperty('orders');
    expect(await team()).toMatchObject({ ...shown, leaderId: 'ann', orders: [leader] });
    expect(await shop.stock(campaign)).toEqual({ available: 9, held: 1, sold: 0 });
  });

  test('needs a unit for each seat, of any item', async () => {
    const campaign = await shop.create(groupBuy({ items: twoItems, teamSize: 5 }));
    const { teamId } = await buyer().win(campaign, { sku: '42' });
    expect((await buyer().claim(campaign, { sku: '43' })).body).toMatchObject({ code: 'too_few_left', available: 4 });
    expect(await outcomeOf(buyer().claim(campaign, { sku: '43', teamId }))).toBe(201);
  });

  test('in private keeps it off the list, and open to whoever has its id', async () => {
    const campaign = await shop.create(groupBuy());
    const { teamId } = await buyer().win(campaign, { privateTeam: true });
    await buyer().win(campaign, { teamId });
    expect(await listed(campaign)).toEqual([]);
    expect(await anonymous.team({ teamId })).toMatchObject({ state: 'open', held: 2 });
  });

  test('stops at endsAt, while open teams can still fill', async () => {
    const { campaign, teamId, leader, team } = await openTeam({ teamSize: 2 });
    await shop.edit(campaign, ended());
    expect(await outcomeOf(buyer().claim(campaign))).toBe('ended');
    expect(await listed(campaign)).toEqual([teamId]);
    await payAll(leader, await buyer().win(campaign, { teamId }));
    expect((await team()).state).toBe('formed');
  });
});

describe.concurrent('joining', () => {
  test('fills the seats in order; a full team is off the list until a seat is free', async () => {
    const { campaign, teamId, join } = await openTeam();
    const results = await shop.claimInBulk(campaign, claimsOf(3, { teamId }));
    expect(verdictsOf(results)).toEqual(['held', 'held', 'team_full']);
    expect(await shop.stock(campaign)).toMatchObject({ held: 3 });
    expect(await listed(campaign)).toEqual([]);
    await shop.cancel(results[0].order);
    expect(await listed(campaign)).toEqual([teamId]);
    expect(await outcomeOf(join())).toBe(201);
  });

  test('takes one seat, whatever the quantity, and no second one', async () => {
    const { campaign, teamId, team, join } = await openTeam({ perBuyerLimit: null });
    const seat = await buyer('bob').win(campaign, { teamId, quantity: 4 });
    expect((await join(buyer('bob'))).body).toMatchObject({ code: 'limit_reached', orderIds: [seat.id] });
    expect(await team()).toMatchObject({ held: 2 });
    expect(await outcomeOf(buyer('bob').claim(campaign))).toBe(201);
  });

  test('counts towards the limit over all teams', async () => {
    const { campaign, join } = await openTeam();
    await buyer('bob').win(campaign);
    expect(await outcomeOf(join(buyer('bob')))).toBe('limit_reached');
  });

  test('takes no seat when there is no unit of the item', async () => {
    const { campaign, team, teamId } = await openTeam();
    await takeStockAway(campaign);
    const before = await team();
    expect(await outcomeOf(buyer().claim(campaign, { teamId, sku: '42' }))).toBe('sold_out');
    expect(await team()).toEqual(before);
  });

  test('is refused in a pause', async () => {
    const { campaign, join } = await openTeam();
    await shop.edit(campaign, { paused: true });
    expect(await outcomeOf(join())).toBe('paused');
  });

  test('finds no team of another campaign', async () => {
    const { teamId } = await openTeam();
    const other = await shop.create(groupBuy());
    for (const id of [teamId, 'missing'])
      expect(await outcomeOf(buyer().claim(other, { teamId: id }))).toBe('not_found');
  });

  test("gives a hold that ends at the team's deadline at the latest", async () => {
    const { campaign, leader, team, join } = await openTeam({ formWithinSeconds: 600, payWithinSeconds: 300 });
    await shop.edit(campaign, { payWithinSeconds: 900, formWithinSeconds: 7200 });
    const { expiresAt } = await bodyOf(join(), 201);
    expect(secondsBetween(leader.createdAt, leader.expiresAt)).toBe(300);
    expect(secondsBetween(leader.createdAt, expiresAt)).toBe(600);
    expect((await team()).expiresAt).toBe(expiresAt);
  });
});

describe.concurrent('forming', () => {
  test('comes with the last payment, and only then confirms each order', async () => {
    const { campaign, leader, members, team, join } = await openTeam({}, 3);
    const before = await team();
    await payAll(leader, members[0]);
    await shop.pay(leader, { reference: 'again' });
    const filling = await team();
    expect(filling).toMatchObject({ state: 'open', held: 1, paid: 2 });
    expect(await confirmedIn(campaign)).toEqual([]);

    expect((await shop.pay(members[1])).body.order.confirmedAt).toBeDefined();
    const formed = await team();
    expect(formed).toMatchObject({ state: 'formed', held: 0, paid: 3 });
    expect([before.version < filling.version, filling.version < formed.version]).toEqual([true, true]);
    expect((await confirmedIn(campaign)).sort()).toEqual(idsOf([leader, ...members]).sort());
    expect(await outcomeOf(join())).toBe('team_closed');
  });

  test('is not undone by a refund, which reopens no seat', async () => {
    const { campaign, leader, members, team, join } = await openTeam({ teamSize: 2 }, 2);
    await payAll(leader, ...members);
    expect(await events.causedBy(campaign, () => shop.refund(leader, true))).toEqual(['order.refunded', 'refund.due']);
    expect(await team()).toMatchObject({ state: 'formed', orders: [{ state: 'refunded' }, { state: 'paid' }] });
    expect(await outcomeOf(join())).toBe('team_closed');
    expect(await listed(campaign)).toEqual([]);
  });
});

describe.concurrent('leaving', () => {
  test('by a refund frees the seat, and that order is never confirmed', async () => {
    const { campaign, leader, members, team, join } = await openTeam({ teamSize: 2 }, 2);
    await payAll(...members);
    await shop.refund(members[0], true);
    await payAll(leader);
    expect(await team()).toMatchObject({ state: 'open', held: 0, paid: 1 });
    const back = await bodyOf(join(buyer(members[0].buyerId)), 201);
    await payAll(back);
    expect((await confirmedIn(campaign)).sort()).toEqual([leader.id, back.id].sort());
  });

  test('passes the lead to the member who paid first, whatever the notices say', async () => {
    const { leader, members, team } = await openTeam({ teamSize: 5 }, 4);
    const { order } = await bodyOf(shop.pay(members[2]));
    await untilPast(order.paidAt);
    await shop.pay(members[1], { paidAt: '2001-01-01T00:00:00Z' });
    for (const [leave, successor] of [
      [() => shop.cancel(leader), members[2]],
      [() => shop.refund(members[2], true), members[1]],
      [() => shop.refund(members[1], true), members[0]],
    ]) {
      await leave();
      expect(await team()).toMatchObject({ state: 'open', leaderId: successor.buyerId });
    }
  });

  test.for([
    ['cancels', {}, (order) => shop.cancel(order)],
    ['is refunded', {}, (order) => shop.pay(order).then(() => shop.refund(order, true))],
    ['lets the hold lapse', briefHolds, (order) => untilExpired(shop, order)],
  ])('fails the team when its last member %s', async ([, fields, leave]) => {
    const { campaign, leader, team, join } = await openTeam(fields);
    await leave(leader);
    expect(await team()).toMatchObject({ state: 'failed', held: 0, paid: 0 });
    expect(await outcomeOf(join())).toBe('team_closed');
    expect(await listed(campaign)).toEqual([]);
    expect((await shop.pay(leader, { reference: 'late' })).body.outcome).toBe('refund_due');
    expect(await shop.stock(campaign)).toEqual({ available: 10, held: 0, sold: 0 });
  });
});

describe.concurrent('late money for a seat', () => {
  /** The leader has paid, and Bob's hold has expired. Later holds last. */
  async function lapseSeat(fields) {
    const opened = await openTeam(fields);
    await payAll(opened.leader);
    await shop.edit(opened.campaign, briefHolds);
    const seat = await bodyOf(opened.join(buyer('bob')), 201);
    await shop.edit(opened.campaign, { payWithinSeconds: 900 });
    return { ...opened, seat: await untilExpired(shop, seat) };
  }

  test('takes the seat back if it is free, and can form the team', async () => {
    const { seat, team } = await lapseSeat({ teamSize: 2 });
    expect(await team()).toMatchObject({ state: 'open', held: 0, paid: 1 });
    expect((await shop.pay(seat)).body.outcome).toBe('paid');
    expect(await team()).toMatchObject({ state: 'formed', paid: 2 });
  });

  test.for([
    ['the team is full', { teamSize: 2 }, ({ join }) => join()],
    ['the team has formed', { teamSize: 2 }, ({ campaign, teamId }) => shop.sell(campaign, { teamId })],
    ['the buyer has a new seat', { perBuyerLimit: null }, ({ join }) => join(buyer('bob'))],
    ['no unit of its item is left', {}, ({ campaign }) => takeStockAway(campaign)],
  ])('is refunded if %s', async ([, fields, meanwhile]) => {
    const lapsed = await lapseSeat(fields);
    await meanwhile(lapsed);
    const before = await lapsed.team();
    expect((await shop.pay(lapsed.seat)).body).toMatchObject({ outcome: 'refund_due', order: { state: 'expired' } });
    const owed = { refundsDue: 9900, version: lapsed.seat.version + 1 };
    const orders = before.orders.map((order) => (order.id === lapsed.seat.id ? { ...order, ...owed } : order));
    expect(await lapsed.team()).toEqual({ ...before, orders });
  });
});

// A team's deadline cannot be moved, so these have several seconds to take their seats in.
describe.concurrent('at the deadline', () => {
  const formWithinSeconds = 6;
  const longGrace = { formWithinSeconds, paymentGraceSeconds: 600 };

  test('a team that is full but not paid up fails: holds expire, each payer gets a refund, stock returns', async () => {
    const { campaign, leader, members, team } = await openTeam({ formWithinSeconds, paymentGraceSeconds: 1 }, 3);
    await payAll(leader, members[0]);
    const { orders, expiresAt, closedAt } = await eventually(team, { state: 'failed' });
    expect(secondsBetween(expiresAt, closedAt)).toBeGreaterThanOrEqual(1);
    expect(pluck(orders, 'state')).toEqual(['refunded', 'refunded', 'expired']);
    const refunds = await shop.refunds(campaign);
    expect(pluck(refunds, 'orderId').sort()).toEqual(idsOf([leader, members[0]]).sort());
    expect(refunds[0]).toMatchObject({ reason: 'team_failed', amount: 9900, state: 'due' });
    expect((await shop.pay(members[1])).body.outcome).toBe('refund_due');
    expect(await shop.stock(campaign)).toEqual({ available: 10, held: 0, sold: 0 });
    expect(await confirmedIn(campaign)).toEqual([]);
  });

  test('a team with no held seat fails without the grace, after the campaign has ended too', async () => {
    const { campaign, leader, team } = await openTeam(longGrace);
    await payAll(leader);
    await shop.edit(campaign, ended());
    await eventually(team, { state: 'failed', orders: [{ state: 'refunded' }] });
    expect((await events.typesOf(campaign)).filter((type) => type === 'team.failed')).toHaveLength(1);
  });

  test('a payment within the grace still forms the team', async () => {
    const { leader, members, team } = await openTeam({ ...longGrace, teamSize: 2 }, 2);
    await untilPast(leader.expiresAt);
    await payAll(leader, ...members);
    expect((await team()).state).toBe('formed');
  });

  test('a team in its grace takes nobody new, and fails once its last hold is given up', async () => {
    const { campaign, leader, members, team, join } = await openTeam(longGrace, 2);
    await payAll(leader);
    await untilPast(leader.expiresAt);
    expect(await outcomeOf(join())).toBe('team_closed');
    expect(await listed(campaign)).toEqual([]);
    await shop.cancel(members[0]);
    expect(await team()).toMatchObject({ state: 'failed', orders: [{ state: 'refunded' }, { state: 'cancelled' }] });
  });

  test('a team that has formed stays formed', async () => {
    const { campaign, leader, members, team } = await openTeam({ ...longGrace, teamSize: 2 }, 2);
    await payAll(leader, ...members);
    const later = await shop.sell(campaign);
    await eventually(() => shop.team(later), { state: 'failed' });
    expect(await team()).toMatchObject({ state: 'formed', orders: [{ state: 'paid' }, { state: 'paid' }] });
  });
});
