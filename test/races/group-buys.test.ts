import { expect, test } from 'vitest';
import { groupBuy } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { clockReaches, holdMany, tally, times, useTwoProcesses } from './crowd.js';

const { shop, buyer, events, atOnce, processAt } = useTwoProcesses();

/** A campaign of teams of two, with every seat held. Gives each team's orders. */
async function fullPairs(count, terms = {}) {
  const campaign = await shop.create(groupBuy({ teamSize: 2, stock: 2 * count, ...terms }));
  const leaders = await holdMany(shop, campaign, count);
  const joining = leaders.map(({ teamId }) => ({ buyerId: `joins-${teamId}`, teamId }));
  const members = await shop.winInBulk(campaign, joining);
  return { campaign, pairs: leaders.map((leader, place) => [leader, members[place]]) };
}

/** How a team has ended, by its state, its events and its refunds. */
async function endingOf(campaign, [{ teamId }]) {
  const { state, orders } = await shop.team({ teamId });
  const ids = [teamId, ...orders.map(({ id }) => id)];
  const endings = ['team.formed', 'team.failed', 'order.confirmed'];
  const announced = (await events.of(campaign)).filter(
    ({ type, data }) => ids.includes(data.id) && endings.includes(type),
  );
  const refunds = (await shop.refunds(campaign)).filter(({ orderId }) => ids.includes(orderId));
  return {
    state,
    announced: announced.map(({ type }) => type),
    refunded: refunds.map(({ orderId }) => orderId).sort(),
  };
}

const formed = { state: 'formed', announced: ['team.formed', 'order.confirmed', 'order.confirmed'], refunded: [] };
const failed = (payers) => ({
  state: 'failed',
  announced: ['team.failed'],
  refunded: payers.map(({ id }) => id).sort(),
});

test('of twenty buyers for the last seat, one gets it', { repeats: 2 }, async () => {
  const campaign = await shop.create(groupBuy({ teamSize: 2, stock: 100 }));
  const { teamId } = await buyer().win(campaign);
  const answers = await atOnce(20, ({ buyer }) => buyer().claim(campaign, { teamId }));
  expect(tally(answers)).toEqual({ 201: 1, team_full: 19 });
  expect(await shop.team({ teamId })).toMatchObject({ state: 'open', held: 2 });
  expect(await shop.stock(campaign)).toEqual({ available: 98, held: 2, sold: 0 });
});

test('the last two payments at once form the team once', async () => {
  const { campaign, pairs } = await fullPairs(10);
  for (const pair of pairs) {
    const payments = await atOnce(2, ({ shop }, place) => bodyOf(shop.pay(pair[place])));
    expect(tally(payments)).toEqual({ paid: 2 });
    expect(await endingOf(campaign, pair)).toEqual(formed);
  }
});

test('the last payment against the deadline forms the team with no refund, or fails it with one each', async () => {
  const { campaign, pairs } = await fullPairs(20, { formWithinSeconds: 3, paymentGraceSeconds: 0 });
  const lastPayments = await times(20, async (place) => {
    const [first, last] = pairs[place];
    await bodyOf(shop.pay(first));
    await clockReaches(last.expiresAt, (place - 14) * 5);
    return bodyOf(processAt(place).shop.pay(last));
  });
  for (const [place, pair] of pairs.entries()) {
    expect(await endingOf(campaign, pair)).toEqual(lastPayments[place].outcome === 'paid' ? formed : failed(pair));
  }
  const sold = 2 * (tally(lastPayments).paid ?? 0);
  expect(await shop.stock(campaign)).toEqual({ available: 40 - sold, held: 0, sold });
});

test('a short team fails once at its deadline, though both processes sweep', async () => {
  const { campaign, pairs } = await fullPairs(5, { formWithinSeconds: 3, paymentGraceSeconds: 0 });
  await times(5, (place) => bodyOf(shop.pay(pairs[place][0])));
  await expect.poll(() => shop.stock(campaign)).toEqual({ available: 10, held: 0, sold: 0 });
  for (const pair of pairs) expect(await endingOf(campaign, pair)).toEqual(failed([pair[0]]));
});
