import { expect, test } from 'vitest';
import { voidCampaign } from '../../src/rules/campaigns/void-campaign.js';
import { end, groupBuy, minute } from './memory-ledger.js';

const reasonsOf = ({ batch }) => batch.events.filter(([type]) => type === 'refund.due').map(([, { reason }]) => reason);

test('a team forms with its last payment, which confirms every seat', () => {
  const group = groupBuy();
  const leader = group.win('ann');
  expect(group.events).toEqual(['order.held', 'team.opened']);
  const member = group.win('bob', { teamId: leader.teamId });
  expect(group.claim('cat', { teamId: leader.teamId }).code).toBe('team_full');
  expect(group.pay(leader).order.confirmedAt).toBeUndefined();
  expect(group.pay(member).order.confirmedAt).toBeDefined();
  expect(group.events).toEqual(['order.paid', 'team.formed', 'order.confirmed', 'order.confirmed']);
  expect(group.claim('cat', { teamId: leader.teamId }).code).toBe('team_closed');
});

test('a buyer has one seat in a team, even with no limit', () => {
  const group = groupBuy({ perBuyerLimit: null, teamSize: 3 });
  const { id, teamId } = group.win('ann');
  group.win('ann');
  expect(group.claim('ann', { teamId })).toEqual({ code: 'limit_reached', orderIds: [id] });
  expect(group.claim('bob', { teamId: 'unknown' }).code).toBe('not_found');
});

test('a team opens only if there is a unit for each seat', () => {
  expect(groupBuy({ stock: 1 }).created.code).toBe('invalid_request');
  const group = groupBuy({ stock: 2 });
  const { teamId } = group.win('ann');
  expect(group.claim('bob')).toEqual({ code: 'too_few_left', available: 1 });
  group.win('bob', { teamId });
});

test('a team that is short at its deadline fails, and refunds those who paid', () => {
  const group = groupBuy();
  group.pay(group.win('ann'));
  group.now += 10 * minute - 1;
  expect(group.view().items[0].sold).toBe(1);
  group.now++;
  expect(group.view().items[0].available).toBe(10);
  expect(group.events).toEqual(['team.failed', 'order.refunded', 'refund.due']);
  expect(reasonsOf(group)).toEqual(['team_failed']);
});

test('a team fails with its last seat, after that order has had its refund', () => {
  const group = groupBuy();
  const order = group.win('ann');
  group.pay(order);
  group.refund(order, true);
  expect(group.events).toEqual(['order.refunded', 'refund.due', 'team.failed']);
});

test('after the end no team opens, but an open one fills, by a claim or by late money', () => {
  const group = groupBuy({ teamSize: 3 });
  group.now = end - 1;
  const leader = group.win('ann');
  const late = group.win('bob', { teamId: leader.teamId });
  group.pay(leader);
  group.now = end + 2 * minute;
  expect(group.claim('cat').code).toBe('ended');
  group.pay(group.win('cat', { teamId: leader.teamId }));
  group.pay(late);
  expect(group.events).toContain('team.formed');
});

test('late money is refunded if the seat is taken, or the team has failed', () => {
  const group = groupBuy();
  const [leader, alone] = [group.win('ann'), group.win('dan')];
  const late = group.win('bob', { teamId: leader.teamId });
  group.pay(leader);
  group.now += minute;
  group.win('cat', { teamId: leader.teamId });
  expect([group.pay(late).refund.reason, group.pay(alone).refund.reason]).toEqual(['late_payment', 'team_failed']);
});

test('a void fails the open teams, and refunds their money as voided', () => {
  const group = groupBuy();
  const leader = group.win('ann');
  group.pay(group.win('bob', { teamId: leader.teamId }));
  group.run(voidCampaign, { refundPaid: false });
  group.view();
  expect(group.events).toEqual(['order.cancelled', 'team.failed', 'order.refunded', 'refund.due']);
  expect(reasonsOf(group)).toEqual(['campaign_voided']);
});
