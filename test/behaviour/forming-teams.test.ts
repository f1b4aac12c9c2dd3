import { describe, expect, test } from 'vitest';
import { groupBuy } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { watch } from '../support/live-socket.js';
import { passOf, withRoom } from '../support/protection.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { closeWave, newAudience, setStock, wavesOf } from './whole-events.js';

const { shop, buyer, anonymous, events, servers, database } = useOnrush();

const form = ({ teamId }, caller = shop) => caller.post(`/v1/teams/${teamId}/form`);

async function reachDeadlines({ id }) {
  const now = Date.now();
  const due = `SET expires_at = ${now}, due_at = ${now}`;
  await database.query(`UPDATE onrush_orders ${due} WHERE campaign_id = '${id}' AND state = 'held'`);
  await database.query(`UPDATE onrush_teams ${due} WHERE campaign_id = '${id}'`);
  await database.query(`UPDATE onrush_campaigns SET due_at = ${now} WHERE id = '${id}'`);
}

describe.concurrent('a group buy', () => {
  test('keeps a unit for each empty seat, from claims and from stock changes', async () => {
    const group = await shop.create(groupBuy({ stock: 5, perBuyerLimit: null }));
    const { teamId } = await shop.sell(group);
    expect(await outcomeOf(buyer().claim(group))).toBe('too_few_left');
    expect((await buyer().claim(group, { teamId, quantity: 4 })).body).toMatchObject({
      code: 'too_few_left',
      available: 3,
    });
    expect(await outcomeOf(shop.changeStock(group, -3))).toBe('stock_in_use');
    expect((await bodyOf(setStock(shop, group, { 42: 0 }))).items).toMatchObject([{ stock: 3, adjusted: true }]);
    for (const _seat of [2, 3]) await shop.sell(group, { teamId });
    expect(await shop.team({ teamId })).toMatchObject({ state: 'formed' });
  });

  test('forms a team at its deadline if minTeamSize have paid, and fails one with fewer', async () => {
    const group = await shop.create(groupBuy({ teamSize: 4, minTeamSize: 2 }));
    const [enough, short] = [await shop.sell(group), await shop.sell(group)];
    await shop.sell(group, { teamId: enough.teamId });
    for (const { teamId } of [enough, short]) await buyer().win(group, { teamId });
    await reachDeadlines(group);
    const { orders } = await eventually(() => shop.team(enough), { state: 'formed', size: 4, paid: 2, held: 0 });
    expect(orders.map(({ state, confirmedAt }) => [state, Boolean(confirmedAt)]).sort()).toEqual([
      ['expired', false],
      ['paid', true],
      ['paid', true],
    ]);
    await eventually(() => shop.team(short), { state: 'failed' });
    expect(await shop.refunds(group)).toMatchObject([{ orderId: short.id }]);
    expect(await shop.edit(group, { minTeamSize: 5 })).toMatchObject(invalidAt('minTeamSize'));
  });

  test('forms a team now, with those who have paid, and frees its other seats', async () => {
    const group = await shop.create(groupBuy({ stock: 4 }));
    const leader = await buyer('lee').win(group);
    expect(await outcomeOf(form(leader))).toBe('wrong_state');
    await bodyOf(shop.pay(leader));
    const unpaid = await buyer().win(group, { teamId: leader.teamId });
    const live = await watch(servers[0], group, 'lee');
    expect(await outcomeOf(form(leader, buyer('lee')))).toBe('forbidden');

    const told = await events.causedBy(group, () => bodyOf(form(leader)));
    expect(told.sort()).toEqual(['order.confirmed', 'order.expired', 'team.formed']);
    await live.hears({ type: 'team', team: { state: 'formed', paid: 1, held: 0 } });
    live.socket.close();
    expect(await events.causedBy(group, () => bodyOf(form(leader)))).toEqual([]);
    expect(await bodyOf(shop.pay(unpaid))).toMatchObject({ outcome: 'refund_due' });

    const next = await buyer().win(group);
    await bodyOf(shop.cancel(next));
    expect(await outcomeOf(form(next))).toBe('wrong_state');
    expect(await outcomeOf(form({ teamId: 'missing' }))).toBe('not_found');
  });

  test('gives leaderDiscount in place of the discount, and lets only members join', async () => {
    const memberAudienceId = await newAudience(shop, 'new');
    const [discount, leaderDiscount] = [900, 400].map((amount) => ({ type: 'amount_off', amount }));
    const group = await shop.create(groupBuy({ discount, leaderDiscount, memberAudienceId }));
    const shown = await anonymous.read(`/v1/storefront/${group.id}`);
    expect(shown).toMatchObject({ leaderDiscount, onlyMembersJoin: true });
    expect(JSON.stringify(shown)).not.toContain(memberAudienceId);

    expect(await bodyOf(buyer().quote(group))).toMatchObject({ amount: 9500, discount: 400 });
    const { teamId, amount } = await shop.sell(group);
    expect(amount).toBe(9500);
    expect(await outcomeOf(buyer().claim(group, { teamId }))).toBe('not_eligible');
    expect(await buyer('new').win(group, { teamId })).toMatchObject({ amount: 9000 });
    const free = { leaderDiscount: { type: 'percent_off', percent: 100 } };
    expect(await shop.edit(group, free)).toMatchObject({ outcome: 'invalid_request' });
  });

  test("lets a team fill after its wave has closed, at that wave's price and with no wait in line", async () => {
    const waves = wavesOf({ items: [{ sku: '42', price: 500 }] }, {});
    const group = await shop.create(groupBuy({ waves, ...withRoom(1) }));
    const { teamId } = await shop.sell(group);
    await closeWave(shop, group);
    expect(await outcomeOf(shop.claim(group, { buyerId: 'leader' }))).toBe('not_started');
    const ann = buyer();
    const { path } = await passOf(ann, group, { teamId });
    expect(await bodyOf(ann.post(path, { teamId }), 201)).toMatchObject({ amount: 500, waveId: 'w1' });
  });
});
